import { html, nothing, render } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { repeat } from "lit/directives/repeat.js";
import type { Session } from "../state/session.js";
import type { Page } from "../wasm/lab.js";
import { controls } from "./controls.js";
import { tableListener } from "./data.js";
import type { Hall } from "./hall/hall.js";
import { navigation } from "./navigation.js";
import { type Look, Plot, panel } from "./plot.js";
import { PlottedTable } from "./plotted.js";
import { rich } from "./rich.js";
import { Tables } from "./table.js";

export const alert = (message: string) => html`<p class="alert" role="alert">${message}</p>`;

/** Brings 13 px type to 20 px on a 1280×720 screen, and keeps those proportions on a larger one. */
const presentingScale = () => 1.55 * Math.max(1, Math.min(innerWidth / 1280, innerHeight / 720));

/** Shows any view's page in a shadow root. */
export class Screen {
  #plots = new WeakMap<Element, Plot>();
  #tables: Tables;
  #plotted: PlottedTable;

  constructor(
    private readonly root: ShadowRoot,
    private readonly session: Session,
    private readonly hall: Hall,
  ) {
    this.#tables = new Tables(session);
    this.#plotted = new PlottedTable(session);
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
    const style = getComputedStyle(this.root.querySelector(".lab") ?? this.root.host);
    const [light, dark] = [style.colorScheme.includes("light"), style.colorScheme.includes("dark")];
    return {
      dark: dark && (!light || matchMedia("(prefers-color-scheme: dark)").matches),
      scale: Number(style.getPropertyValue("--lab-scale")) || 1,
      ease: !matchMedia("(prefers-reduced-motion: reduce)").matches,
    };
  }

  #template(page: Page, wholePage: boolean) {
    const { session, hall } = this;
    const { presenter } = hall;
    const takeTable = tableListener(page, session);
    const busy = !session.lab.isIdle();
    const [views, tools] = [navigation(page.views, session), hall.tools(page)];
    const title = wholePage ? html`<h1>Concentration Lab</h1>` : nothing;
    const shown = presenter.inUse(page.controls);
    const quiet = views === nothing && tools === nothing;
    const classes = {
      "with-controls": shown.length > 0,
      presenting: presenter.on,
      "all-controls": presenter.allControls,
      quiet,
      // A side bar would be nearly empty.
      "few-controls": quiet && shown.length <= 4,
    };
    const tables = !presenter.on || presenter.tables;
    return html`<div class="lab ${classMap(classes)}" tabindex=${presenter.on ? -1 : nothing}
      @dragover=${takeTable} @drop=${takeTable} @paste=${takeTable}
      .style=${presenter.on ? `--lab-scale: ${presentingScale()}` : ""}>
      ${wholePage || !quiet ? html`<header>${title}${views}${tools}</header>` : nothing}
      <div class="picture">
        ${hall.band.render(page, presenter.on)}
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
      <div class="controls"><div class="stack">
        ${controls(shown, session)}
        ${session.stage.open && !presenter.on ? html`<div class="buttons cramped">${hall.history()}</div>` : nothing}
      </div></div>
      <div class="findings">
        ${tables ? page.tables.map((table) => this.#tables.render(table)) : nothing}
        ${tables ? page.notes.map((note) => html`<p class="note">${rich(note)}</p>`) : nothing}
        ${tables ? this.#plotted.render(page) : nothing}
      </div>
      ${hall.dialog()}
    </div>`;
  }
}
