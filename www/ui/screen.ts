import { html, nothing, render } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { repeat } from "lit/directives/repeat.js";
import type { Session } from "../state/session.js";
import type { Page, Rich } from "../wasm/lab.js";
import { controls, speaksFor } from "./controls.js";
import { tableListener } from "./data.js";
import { ViewMenu } from "./navigation.js";
import { type Look, Plot, panel } from "./plot.js";
import { PlottedTable } from "./plotted.js";
import { tablePreview } from "./preview.js";
import { alert } from "./refusal.js";
import { rich } from "./rich.js";
import { Sight } from "./sight.js";
import { Tables } from "./table.js";
import type { Toolbox } from "./tools/toolbox.js";

/** Brings 13 px type to 20 px on a 1280×720 screen, and keeps those proportions on a larger one. */
const presentingScale = () => 1.55 * Math.max(1, Math.min(innerWidth / 1280, innerHeight / 720));

const note = (text: Rich) => html`<p class="note">${rich(text)}</p>`;

/** Shows any view's page in a shadow root. */
export class Screen {
  #plots = new WeakMap<Element, Plot>();
  #tables: Tables;
  #plotted: PlottedTable;
  #sight: Sight;
  #navigation: ViewMenu;
  #shownRevision = 0;

  constructor(
    private readonly root: ShadowRoot,
    private readonly session: Session,
    private readonly toolbox: Toolbox,
  ) {
    this.#tables = new Tables(session);
    this.#plotted = new PlottedTable(session);
    this.#navigation = new ViewMenu(root, session);
    this.#sight = new Sight(root, session);
    // theme.css starts a transition when the page changes its `color-scheme`.
    root.addEventListener("transitionend", () => session.redraw());
  }

  show(page: Page, wholePage: boolean): void {
    render(this.#template(page, wholePage), this.root);
    this.#sight.follow(page);
    this.#bringRefusalIntoSight(wholePage);
    const look = this.#look();
    this.root.host.toggleAttribute("data-dark", look.dark);
    // Safari gives a clicked control the focus only if it has this attribute.
    for (const control of this.root.querySelectorAll(":is(button, input, select, summary):not([tabindex])"))
      control.setAttribute("tabindex", "0");
    for (const host of this.root.querySelectorAll<HTMLElement>(".plot")) {
      const plot = this.#plots.get(host) ?? new Plot(host, host.dataset.figure ?? "", this.session);
      this.#plots.set(host, plot);
      if (plot.draw(look)) this.session.redraw();
    }
  }

  /** Once for each, and never at the cost of a page that the reader is using for something else. */
  #bringRefusalIntoSight(wholePage: boolean): void {
    const { revision, held } = this.session;
    const isInUse = this.root.activeElement !== null || (wholePage && parent === window);
    if (revision !== this.#shownRevision && isInUse && !held) {
      this.root.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
    }
    this.#shownRevision = revision;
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
    const { session, toolbox } = this;
    const { presenter } = toolbox;
    const takeTable = tableListener(page, session);
    const takeFile = page.controls.some((control) => control.kind === "table")
      ? takeTable
      : toolbox.band.takeDrop;
    const busy = !session.lab.isIdle();
    const [views, tools] = [this.#navigation.render(page.views), toolbox.bar(page)];
    const title = wholePage ? html`<h1>Concentration Lab</h1>` : nothing;
    const shown = presenter.inUse(page.controls);
    const quiet = views === nothing && tools === nothing;
    const tables = !presenter.on || presenter.tables;
    const classes = {
      "with-controls": shown.length > 0,
      presenting: presenter.on,
      "all-controls": presenter.allControls,
      "with-views": views !== nothing,
      "with-findings": tables,
      // In one column, the panels would push the controls out of sight.
      tall: page.panels.length > (session.stage.lesson ? 1 : 2),
      stacked: page.panels.some((each) => each.tier),
      quiet,
      // A side bar would be nearly empty.
      "few-controls": quiet && shown.length <= 4,
    };
    const news = session.stage.refusals.find((refused) => refused.isNews);
    const isBesideControl = news && (speaksFor(shown, news) || toolbox.band.speaksFor(news, presenter.on));
    const many = page.panels.length > (page.panels.some((each) => each.wide) ? 1 : 2);
    return html`<div class="lab ${classMap(classes)}" tabindex=${presenter.on ? -1 : nothing}
      @dragover=${takeFile} @drop=${takeFile} @paste=${takeTable}
      .style=${presenter.on ? `--lab-scale: ${presentingScale()}` : ""}>
      ${wholePage || !quiet ? html`<header @mouseleave=${presenter.leaveBar}>${title}${views}${tools}</header>` : nothing}
      <div class="picture">
        ${toolbox.offer.render(presenter.on)}
        ${tablePreview(session)}
        ${toolbox.band.render(page, presenter.on)}
        <div class="progress" .style=${`width: ${busy ? 100 * session.lab.fractionDone() : 0}%`}></div>
        <p class="sentence" role="status" aria-busy=${busy || session.held}>${rich(page.sentence)}</p>
        ${news && !isBesideControl ? alert(news.message) : nothing}
        <div class="panels ${many ? "many" : ""}">
          ${repeat(
            page.panels,
            (each) => each.id,
            (each) => panel(each),
          )}
        </div>
      </div>
      <div class="controls">${this.#sight.trayTab()}<div class="stack">
        ${controls(shown, session)}
        ${session.stage.open && !presenter.on ? html`<div class="buttons cramped">${toolbox.history()}</div>` : nothing}
      </div></div>
      <div class="findings">
        ${tables ? page.tables.map((table) => this.#tables.render(table)) : nothing}
        ${tables ? page.notes.map(note) : nothing}
        ${tables && page.methods.length > 0 ? html`<details class="fold"><summary>How this was computed</summary>${page.methods.map(note)}</details>` : nothing}
        ${tables ? this.#plotted.render(page) : nothing}
      </div>
      ${toolbox.dialog()}
    </div>`;
  }
}
