import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import type { Session } from "../state/session.js";
import type { Page, Plotted } from "../wasm/lab.js";

const HEADINGS: Record<string, string> = { x2: "x up to", y2: "y up to" };

const identity = ({ figure, series }: Plotted) => `${figure}/${series}`;
const cell = (x: number | null, digits: number) => (x === null ? "" : String(Number(x.toPrecision(digits))));
/** The first column needs more digits, to tell the two sides of a jump apart. */
const cells = (row: number[]) => row.map((x, column) => html`<td>${cell(x, column === 0 ? 8 : 5)}</td>`);

/** Every plot as a table, one series at a time, for those who cannot see it or want its numbers. */
export class PlottedTable {
  #open = false;
  #chosen = "";

  constructor(private readonly session: Session) {}

  render(page: Page) {
    const toggle = (event: Event) => {
      this.#open = (event.target as HTMLDetailsElement).open;
      this.session.redraw();
    };
    return html`<details class="fold plotted" @toggle=${toggle}>
      <summary>The plots as tables</summary>
      ${this.#open ? guard([page, this.#chosen], () => this.#table(page)) : nothing}
    </details>`;
  }

  #table(page: Page) {
    const panels = [
      ...page.panels,
      ...page.controls.flatMap((each) => (each.kind === "inset" ? each.panel : [])),
    ];
    const figures = panels.map((panel) => ({ panel, all: this.session.lab.plottedIn(panel.id) }));
    const all = figures.flatMap((figure) => figure.all);
    const shown = all.find((series) => identity(series) === this.#chosen) ?? all[0];
    if (!shown) return html`<p class="note">Nothing is plotted.</p>`;
    const choose = (event: Event) => {
      this.#chosen = (event.target as HTMLSelectElement).value;
      this.session.redraw();
    };
    const option = (series: Plotted) =>
      html`<option value=${identity(series)} .selected=${live(series === shown)}>${series.series}</option>`;
    // Marks that share a name, such as a hundred intervals, are one series to the reader.
    const isFirst = (series: Plotted) => all.find((other) => identity(other) === identity(series)) === series;
    const parts = all.filter((series) => identity(series) === identity(shown));
    return html`<select aria-label="Series" @change=${choose}>
        ${figures.map(({ panel, all }) => html`<optgroup label=${panel.description || panel.id}>${all.filter(isFirst).map(option)}</optgroup>`)}
      </select>
      <div tabindex="0" role="group" aria-label="Plotted numbers">${parts.map(
        ({ series, columns, rows }) => html`<table aria-label=${series}>
          <thead><tr>${columns.map((name) => html`<th scope="col">${HEADINGS[name] ?? name}</th>`)}</tr></thead>
          <tbody>${rows.map((row) => html`<tr>${cells(row)}</tr>`)}</tbody>
        </table>`,
      )}</div>`;
  }
}
