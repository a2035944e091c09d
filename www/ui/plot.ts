import { html, nothing, render } from "lit";
import type { Session } from "../state/session.js";
import type { Grip, Panel, Reading, Rect } from "../wasm/lab.js";
import { cssColour, rich } from "./rich.js";

export interface Look {
  dark: boolean;
  /** Multiplies the type size of figures. */
  scale: number;
  /** False for a reader who asks for reduced motion. */
  ease: boolean;
}

const ARROWS: Record<string, [right: number, up: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
/** How many presses of an arrow key take the read-off across a plot. */
const READING_STEPS = 50;

/** The place of a figure; a `Plot` fills it. Insets have a height of their own. */
export function panel({ id, title, description, wide }: Panel, height?: number) {
  return html`<figure class=${height ? "inset" : wide ? "wide" : ""}>
    ${title.length > 0 ? html`<figcaption>${rich(title)}</figcaption>` : nothing}
    <div class="plot" data-figure=${id} role="group" aria-label=${description}
      .style=${height ? `height: calc(${height}px * var(--lab-scale, 1))` : ""}></div>
  </figure>`;
}

const box = ({ left, top, right, bottom }: Rect) =>
  `left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${bottom - top}px`;

/** A canvas that Rust draws on, under elements for its handles and its read-off. */
export class Plot {
  #canvas = document.createElement("canvas");
  #overlay = document.createElement("div");
  #grips: Grip[] = [];
  /** Where values are being read off. */
  #cursor: [number, number] | undefined;
  /** From the pointer to the handle that it holds. */
  #drag: [number, number] | undefined;

  constructor(
    private readonly host: HTMLElement,
    private readonly id: string,
    private readonly session: Session,
  ) {
    host.append(this.#canvas, this.#overlay);
    if (host.closest(".inset")) return;
    host.tabIndex = 0;
    host.onpointermove = (event) => this.#read(this.#drag ? undefined : this.#pixel(event));
    host.onpointerleave = host.onblur = () => this.#read(undefined);
    host.onkeydown = (event) => this.#readByKey(event);
  }

  /** Returns whether the axes are still on their way. */
  draw({ dark, scale, ease }: Look): boolean {
    const { clientWidth, clientHeight } = this.host;
    if (clientWidth === 0 || clientHeight === 0) return false;
    // A slide deck may scale the page by CSS, which only the bounding rectangle shows.
    const ratio = (devicePixelRatio * this.host.getBoundingClientRect().width) / clientWidth;
    const [width, height] = [Math.round(clientWidth * ratio), Math.round(clientHeight * ratio)];
    if (width !== this.#canvas.width || height !== this.#canvas.height)
      Object.assign(this.#canvas, { width, height });
    const drawn = this.session.lab.draw(
      this.id,
      this.#canvas,
      ratio,
      dark,
      scale,
      ease ? performance.now() : undefined,
    );
    this.#grips = drawn.grips;
    this.#renderOverlay();
    return drawn.easing;
  }

  #pixel({ clientX, clientY }: PointerEvent): [number, number] {
    const rect = this.host.getBoundingClientRect();
    const shrink = this.host.clientWidth / rect.width;
    return [(clientX - rect.left) * shrink, (clientY - rect.top) * shrink];
  }

  #read(cursor: [number, number] | undefined): void {
    this.#cursor = cursor;
    this.#renderOverlay();
  }

  #readByKey(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (event.key === "Escape") this.#read(undefined);
    if (!arrow || event.target !== this.host) return;
    event.preventDefault();
    const { clientWidth: width, clientHeight: height } = this.host;
    const [x, y] = this.#cursor ?? [width / 2, height / 2];
    const within = (value: number, end: number) => Math.min(Math.max(value, 0), end);
    this.#read([
      within(x + (arrow[0] * width) / READING_STEPS, width),
      within(y - (arrow[1] * height) / READING_STEPS, height),
    ]);
  }

  #renderOverlay(): void {
    const reading = this.#cursor && this.session.lab.readOff(this.id, ...this.#cursor);
    const grips = this.#grips.map((grip, index) => (grip.locked ? nothing : this.#grip(grip, index)));
    render(
      html`${grips}<div aria-live="polite">${reading ? this.#reading(reading) : nothing}</div>`,
      this.#overlay,
    );
  }

  #reading({ line, heading, values }: Reading) {
    const { clientWidth } = this.host;
    const side =
      line.left < clientWidth / 2 ? `left: ${line.left + 12}px` : `right: ${clientWidth - line.left + 12}px`;
    return html`<div class="cursor" .style=${box(line)}></div>
      <div class="reading" .style=${`${side}; bottom: ${this.host.clientHeight - line.bottom + 6}px`}>
        <b>${heading}</b>
        ${values.map(([name, value, colour]) => html`<span .style=${`color: ${cssColour(colour)}`}>${name}</span><span>${value}</span>`)}
      </div>`;
  }

  #grip(grip: Grip, index: number) {
    const { session, id } = this;
    const take = (event: PointerEvent) => {
      const [x, y] = this.#pixel(event);
      this.#drag = [grip.at[0] - x, grip.at[1] - y];
      (event.target as HTMLElement).setPointerCapture(event.pointerId);
    };
    const move = (event: PointerEvent) => {
      if (!this.#drag) return;
      const [x, y] = this.#pixel(event);
      session.slide(session.lab.dragged(id, index, x + this.#drag[0], y + this.#drag[1]));
    };
    const drop = () => {
      this.#drag = undefined;
      session.release();
    };
    const nudge = (event: KeyboardEvent) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      session.slide(session.lab.nudged(id, index, ...arrow));
      session.release();
    };
    const cursor = grip.horizontal && grip.vertical ? "move" : grip.vertical ? "ns-resize" : "ew-resize";
    return html`<div .style=${`cursor: ${cursor}`} @pointerdown=${take} @pointermove=${move} @lostpointercapture=${drop}>
      ${grip.track ? html`<div class="track" .style=${box(grip.track)}></div>` : nothing}
      <div class="grip" .style=${box(grip.rect)} tabindex="0" role="slider" aria-label=${grip.label}
        aria-valuetext=${grip.label} aria-valuenow=${grip.percent}
        aria-orientation=${grip.horizontal ? "horizontal" : "vertical"} @keydown=${nudge}></div>
    </div>`;
  }
}
