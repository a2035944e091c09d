import { html, nothing, render } from "lit";
import type { Session } from "../state/session.js";
import type { Grip, Hotspot, Panel, Reading, Rect } from "../wasm/lab.js";
import { cssColour, rich } from "./rich.js";

export interface Look {
  dark: boolean;
  /** Multiplies the type size of figures. */
  scale: number;
  /** False for a reader who asks for reduced motion. */
  ease: boolean;
}

type Pixel = [x: number, y: number];

const ARROWS: Record<string, [right: number, up: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
/** How many presses of an arrow key take the read-off across a plot. */
const READING_STEPS = 50;

/** The place of a figure; a `Plot` fills it. Insets have a height of their own. */
export function panel({ id, title, description, wide, tier }: Panel, height?: number) {
  return html`<figure class=${height ? "inset" : wide ? "wide" : ""} .style=${tier ? `--tier: ${tier}` : ""}>
    ${title.length > 0 ? html`<figcaption>${rich(title)}</figcaption>` : nothing}
    <div class="plot" data-figure=${id} role="group" aria-label=${description}
      .style=${height ? `height: calc(${height}px * var(--lab-scale, 1))` : ""}></div>
  </figure>`;
}

const box = ({ left, top, right, bottom }: Rect) =>
  `left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${bottom - top}px`;

const gap = ({ left, top, right, bottom }: Rect, [x, y]: Pixel) =>
  Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));

/** How far a pixel is from a dot's centre, or from a rule's tag or line. */
function reach({ at, rect, track, horizontal }: Grip, pixel: Pixel): number {
  const [across, down] = [pixel[0] - at[0], pixel[1] - at[1]];
  return track ? Math.min(gap(rect, pixel), Math.abs(horizontal ? across : down)) : Math.hypot(across, down);
}

/** A canvas that Rust draws on, under elements for its handles, its links and its read-off. */
export class Plot {
  #canvas = document.createElement("canvas");
  #overlay = document.createElement("div");
  #grips: Grip[] = [];
  #links: Hotspot[] = [];
  /** Where values are being read off. */
  #cursor: Pixel | undefined;
  /** The handle that the pointer holds, and the way from the pointer to it. */
  #drag: { index: number; offset: Pixel } | undefined;

  constructor(
    private readonly host: HTMLElement,
    private readonly id: string,
    private readonly session: Session,
  ) {
    host.append(this.#canvas, this.#overlay);
    // WebKit would select the page under a dragged handle.
    host.addEventListener("selectstart", (event) => event.preventDefault());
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
    this.#links = drawn.links;
    this.#renderOverlay();
    return drawn.easing;
  }

  #pixel({ clientX, clientY }: PointerEvent): Pixel {
    const rect = this.host.getBoundingClientRect();
    const shrink = this.host.clientWidth / rect.width;
    return [(clientX - rect.left) * shrink, (clientY - rect.top) * shrink];
  }

  #read(cursor: Pixel | undefined): void {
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
    const links = this.#links.map(
      ({
        label,
        rect,
        changes,
      }) => html`<button type="button" class="hotspot" aria-label=${label} tabindex="0"
        .style=${box(rect)} @click=${() => this.session.choose(changes)}></button>`,
    );
    render(
      html`${grips}${links}<div aria-live="polite">${reading ? this.#reading(reading) : nothing}</div>`,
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

  /** Grips overlap, so the one under the pointer is not always the one meant. */
  #take(event: PointerEvent, touched: number): void {
    const pixel = this.#pixel(event);
    const reaches = this.#grips.map((grip) => (grip.locked ? Number.POSITIVE_INFINITY : reach(grip, pixel)));
    const least = Math.min(...reaches);
    const index = reaches[touched] === least ? touched : reaches.indexOf(least);
    const [x, y] = this.#grips[index]?.at ?? pixel;
    this.#drag = { index, offset: [x - pixel[0], y - pixel[1]] };
    (event.target as HTMLElement).setPointerCapture(event.pointerId);
    this.#overlay.querySelector<HTMLElement>(`[data-index="${index}"]`)?.focus({ preventScroll: true });
  }

  #grip(grip: Grip, index: number) {
    const { session, id } = this;
    const take = (event: PointerEvent) => this.#take(event, index);
    const keepFocus = (event: MouseEvent) => event.preventDefault();
    const move = (event: PointerEvent) => {
      if (!this.#drag) return;
      const [[x, y], { index: held, offset }] = [this.#pixel(event), this.#drag];
      session.slide(session.lab.dragged(id, held, x + offset[0], y + offset[1]));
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
    return html`<div .style=${`cursor: ${cursor}`} @pointerdown=${take} @mousedown=${keepFocus}
      @pointermove=${move} @lostpointercapture=${drop}>
      ${grip.track ? html`<div class="track" .style=${box(grip.track)}></div>` : nothing}
      <div class="grip" data-index=${index} .style=${box(grip.rect)} tabindex="0" role="slider" aria-label=${grip.label}
        aria-valuetext=${grip.label} aria-valuenow=${grip.percent}
        aria-orientation=${grip.horizontal ? "horizontal" : "vertical"} @keydown=${nudge}></div>
    </div>`;
  }
}
