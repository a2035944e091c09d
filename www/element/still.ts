// The still picture that a built or saved page carries: see ui/opening.ts.

const FADING = { duration: 400, easing: "ease-out", fill: "forwards" } as const;

const stillOf = (root: ShadowRoot) => root.host.querySelector<HTMLElement>(":scope > [slot=opening]");

/** Shows it, if there is one, after all else in the root. */
export function showStill(root: ShadowRoot): void {
  if (!stillOf(root)) return;
  root.append(
    root.querySelector("slot") ?? Object.assign(document.createElement("slot"), { name: "opening" }),
  );
}

/** Draws the live picture under the still one, which fades as each of its figures moves onto the live one's place. */
export function replaceStill(root: ShadowRoot, draw: () => void): void {
  const still = stillOf(root);
  if (still)
    Object.assign(still.style, { position: "absolute", top: "0", zIndex: "2", pointerEvents: "none" });
  draw();
  if (!still) return;
  still.inert = true;
  const mayMove = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (const figure of mayMove ? still.querySelectorAll<HTMLElement>("[data-still]") : []) {
    const live = root.querySelector(`[data-figure="${figure.dataset.still}"]`);
    if (!live) continue;
    const [from, to] = [figure.getBoundingClientRect(), live.getBoundingClientRect()];
    const move = `translate(${to.x - from.x}px, ${to.y - from.y}px)`;
    figure.style.transformOrigin = "0 0";
    figure.animate(
      { transform: `${move} scale(${to.width / from.width}, ${to.height / from.height})` },
      FADING,
    );
  }
  still.animate({ opacity: 0 }, FADING).onfinish = () => still.remove();
}
