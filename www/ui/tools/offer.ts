import { html, nothing } from "lit";
import type { Session } from "../../state/session.js";
import { button } from "./button.js";

const OFFERED = "concentration-lab.offered";

/** True only once in a browser. One that remembers nothing would be asked at every visit, and so is never asked. */
function isFirstTime(): boolean {
  try {
    if (localStorage.getItem(OFFERED)) return false;
    localStorage.setItem(OFFERED, "first-steps");
    return true;
  } catch {
    return false;
  }
}

/** The line that offers the first lesson to a newcomer who has come for nothing in particular. */
export class Offer {
  /** Where the reader was when it was made. It is withdrawn once they go elsewhere. */
  #place: string | undefined;

  constructor(
    host: HTMLElement,
    private readonly session: Session,
    wholePage: boolean,
  ) {
    const isBare = !location.hash && !location.search && !history.state;
    const isHandout = host.getAttributeNames().some((name) => name !== "whole-page");
    if (wholePage && parent === window && isBare && !isHandout && isFirstTime())
      this.#place = session.lab.place();
  }

  render(presenting: boolean) {
    const { session } = this;
    if (presenting || this.#place !== session.lab.place()) this.#place = undefined;
    if (this.#place === undefined) return nothing;
    const decline = () => {
      this.#place = undefined;
      session.redraw();
    };
    return html`<aside class="offer row" aria-label="A first lesson">
      <span>New to this?</span>
      ${button("Take the first steps", () => session.open("lesson=first-steps"))}
      ${button("✕", decline, { name: "No, thanks" })}
    </aside>`;
  }
}
