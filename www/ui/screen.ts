import { html, nothing, render } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Session } from "../state/session.js";
import type { Page } from "../wasm/lab.js";
import { controls } from "./controls.js";
import { shareKeysWithDeck } from "./keys.js";
import { navigation } from "./navigation.js";
import { type Look, Plot, panel } from "./plot.js";
import { rich } from "./rich.js";
import { Tables } from "./table.js";

export const alert = (message: string) => html`<p class="alert" role="alert">${message}</p>`;

/** Shows any view's page in a shadow root. */
export class Screen {
  #plots = new WeakMap<Element, Plot>();
  #tables: Tables;

  constructor(
    private readonly root: ShadowRoot,
    private readonly session: Session,
  ) {
    this.#tables = new Tables(session);
  }

  show(page: Page, wholePage: boolean): void {
    render(this.#template(page, wholePage), this.root);
    const look = this.#look();
    for (const host of this.root.querySelectorAll<HTMLElement>(".plot")) {
      const plot = this.#plots.get(host) ?? new Plot(host, host.dataset.figure ?? "", this.session);
      this.#plots.set(host, plot);
      if (plot.draw(look)) this.session.redraw();
    }
  }

  /** The canvas follows the CSS, so a page themes both with `color-scheme` and `--lab-scale`. */
  #look(): Look {
    const style = getComputedStyle(this.root.host);
    const [light, dark] = [style.colorScheme.includes("light"), style.colorScheme.includes("dark")];
    return {
      dark: dark && (!light || matchMedia("(prefers-color-scheme: dark)").matches),
      scale: Number(style.getPropertyValue("--lab-scale")) || 1,
      ease: !matchMedia("(prefers-reduced-motion: reduce)").matches,
    };
  }

  #template(page: Page, wholePage: boolean) {
    const { session } = this;
    const busy = !session.lab.isIdle();
    const views = navigation(page.views, session);
    const title = wholePage ? html`<h1>Concentration Lab</h1>` : nothing;
    return html`<div class="lab ${page.controls.length > 0 ? "with-controls" : ""}" @keydown=${shareKeysWithDeck}>
      ${wholePage || views !== nothing ? html`<header>${title}${views}</header>` : nothing}
      <div class="picture">
        <div class="progress" .style=${`width: ${busy ? 100 * session.lab.fractionDone() : 0}%`}></div>
        <p class="sentence" role="status" aria-busy=${busy || session.held}>${rich(page.sentence)}</p>
        ${session.error ? alert(session.error) : nothing}
        <div class="panels ${page.panels.length > 2 ? "many" : ""}">
          ${repeat(
            page.panels,
            (each) => each.id,
            (each) => panel(each),
          )}
        </div>
      </div>
      <div class="controls"><div class="stack">${controls(page.controls, session)}</div></div>
      <div class="findings">
        ${page.tables.map((table) => this.#tables.render(table))}
        ${page.notes.map((note) => html`<p class="note">${rich(note)}</p>`)}
      </div>
    </div>`;
  }
}
