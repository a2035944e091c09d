const OWN_KEYS = new Set(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"]);

/** In a slide deck, arrows move the focused control and not the slide; a clicker's PageDown does the reverse. */
export function shareKeysWithDeck(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const isTyping = target.matches("input[type=text], select");
  const isPaging = event.key === "PageUp" || event.key === "PageDown";
  if (isPaging && target.matches("input[type=range]")) event.preventDefault();
  else if (!isPaging && (isTyping || OWN_KEYS.has(event.key))) event.stopPropagation();
}
