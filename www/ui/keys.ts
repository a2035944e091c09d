// Sharing the keyboard with a slide deck: arrows move the focused control, and a clicker turns the slide.
const MOVING_KEYS = new Set(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"]);

export const isPaging = (key: string) => key === "PageUp" || key === "PageDown";

export const isTyping = (target: Element) => target.matches("input[type=text], textarea");

/** Whether the focused control has a use of its own for this key. */
export function usesKey(target: Element, key: string): boolean {
  if (isPaging(key)) return target.matches(".editor :is(input, textarea)");
  if (isTyping(target) || target.matches("select")) return true;
  if (key === " " || key === "Enter") return target.matches("button, input, summary");
  return MOVING_KEYS.has(key) && target.matches("input, .plot, .grip");
}

/** A deck hears no keys from an iframe, so the frame hands back the focus and asks as reveal.js expects. */
export function passToDeck(target: HTMLElement, forward: boolean): void {
  target.blur();
  parent.focus();
  parent.postMessage(JSON.stringify({ method: forward ? "next" : "prev", args: [] }), "*");
}
