import { html, nothing } from "lit";
import type { Session } from "../../state/session.js";
import type { Exercise } from "../../wasm/lab.js";
import { button } from "./button.js";

const PANEL = ".panels .plot";

/** Drawing a guess on a panel: a press places a point, and a drag sketches a curve. */
export class Sketch {
  /** A finger on a panel draws. Otherwise it scrolls the page, and only a tap counts. */
  isArmed = false;
  #stroke: { plot: HTMLElement; pointer: number } | undefined;

  constructor(
    private readonly root: ShadowRoot,
    private readonly session: Session,
  ) {
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
    ) => root.addEventListener(type, listener as EventListener);
    on("pointerdown", (event) => this.#start(event));
    on("pointermove", (event) => this.#draw(event, true));
    on("pointercancel", (event) => this.#isDrawing(event) && session.abandon());
    on("lostpointercapture", (event) => this.#finish(event));
    on("keydown", (event) => this.#onKey(event));
  }

  buttons({ isPredicting, guessedIn }: Exercise) {
    this.isArmed &&= isPredicting;
    if (!isPredicting) return nothing;
    const arm = (event: MouseEvent) => {
      const isByKey = event.detail === 0;
      this.isArmed = isByKey || !this.isArmed;
      this.session.redraw();
      const plot = this.root.querySelector<HTMLElement>(guessedIn ? `[data-figure="${guessedIn}"]` : PANEL);
      if (isByKey && plot) guessedIn ? focusGuess(plot) : this.#addPoint(plot);
    };
    const clear = () => this.session.choose([["guess", ""]]);
    return html`<button type="button" aria-pressed=${this.isArmed} @click=${arm}>Sketch</button>
      ${button("Clear", clear, { enabled: Boolean(guessedIn), name: "Clear the guess" })}`;
  }

  help() {
    const words = this.isArmed
      ? html`Drag to draw a curve. <span class="by-key">Or use the arrow keys, and Enter for the next point.</span>`
      : "Mark your guess on the plot.";
    return html`<span class="note">${words}</span>`;
  }

  #isDrawing = (event: PointerEvent) => this.#stroke?.pointer === event.pointerId;

  #start(event: PointerEvent): void {
    const target = event.target as HTMLElement;
    const plot = target.closest<HTMLElement>(PANEL);
    // Handles and links keep their own use.
    if (!plot || !target.matches("canvas") || !event.isPrimary || event.button !== 0) return;
    this.#stroke = { plot, pointer: event.pointerId };
    if (this.#draw(event, false)) target.setPointerCapture(event.pointerId);
    else this.#stroke = undefined;
  }

  #draw(event: PointerEvent, continues: boolean): boolean {
    if (!this.#stroke || !this.#isDrawing(event)) return false;
    const { plot } = this.#stroke;
    const { left, top, width } = plot.getBoundingClientRect();
    const shrink = plot.clientWidth / width;
    const [x, y] = [(event.clientX - left) * shrink, (event.clientY - top) * shrink];
    const changes = this.session.lab.pen(plot.dataset.figure ?? "", x, y, continues);
    if (changes.length > 0) this.session.slide(changes);
    return changes.length > 0;
  }

  #finish(event: PointerEvent): void {
    if (!this.#isDrawing(event)) return;
    this.#stroke = undefined;
    this.session.release();
  }

  #onKey(event: KeyboardEvent): void {
    const plot = (event.target as HTMLElement).closest<HTMLElement>(PANEL);
    if (event.key === "Enter" && plot && !(event.target as Element).matches("button")) this.#addPoint(plot);
  }

  #addPoint(plot: HTMLElement): void {
    const changes = this.session.lab.nextPoint(plot.dataset.figure ?? "");
    if (changes.length === 0) return;
    this.session.choose(changes);
    this.session.flush();
    focusGuess(plot);
  }
}

/** The guess is its figure's last handle. */
const focusGuess = (plot: HTMLElement) => [...plot.querySelectorAll<HTMLElement>(".grip")].at(-1)?.focus();
