import { html } from "lit";
import type { Session } from "../state/session.js";
import type { Page } from "../wasm/lab.js";

/** Shares a small screen between the picture and its controls. */
export class Sight {
  #trayOpen = false;
  #pictures = "";
  /** The reader has pressed something since the last frame. A script that changes the view scrolls nothing. */
  #pressed = false;

  constructor(
    private readonly root: ShadowRoot,
    private readonly session: Session,
  ) {
    const press = () => {
      this.#pressed = true;
      session.redraw();
    };
    for (const type of ["click", "change"]) root.addEventListener(type, press, { capture: true });
  }

  /** The tab on the tray of controls. Only the layouts that have a tray show it. */
  trayTab() {
    const toggle = () => {
      this.#trayOpen = !this.#trayOpen;
      this.session.redraw();
    };
    return html`<button type="button" class="opener tray" aria-expanded=${this.#trayOpen} @click=${toggle}>
      ${this.#trayOpen ? "Fewer controls" : "All controls"}
    </button>`;
  }

  /** Call it with each page shown. A press that leads to other pictures brings them into sight. */
  follow({ views, panels }: Page): void {
    const pictures = [views.find((view) => view.current)?.id, ...panels.map((panel) => panel.id)].join();
    const led = this.#pressed && pictures !== this.#pictures;
    [this.#pictures, this.#pressed] = [pictures, false];
    if (!led) return;
    this.#trayOpen = false;
    this.session.redraw();
    const picture = this.root.querySelector(".picture");
    if (picture && picture.getBoundingClientRect().top < 0) picture.scrollIntoView();
  }
}
