import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import type { Session } from "../state/session.js";
import type { Column, Entry, Row, Table } from "../wasm/lab.js";
import { cssColour, rich } from "./rich.js";

const classes = (column?: Column) =>
  `${column?.numeric ? "numeric" : ""} ${column?.optional ? "optional" : ""}`;

/** Draws tables, and remembers which rows and folds the reader has opened. */
export class Tables {
  #open = new Set<string>();

  constructor(private readonly session: Session) {}

  render({ title, columns, rows, more }: Table) {
    const unfolded = this.#open.has(title);
    const shown = rows.filter((row) => unfolded || !row.folded);
    const heading = (column: Column) =>
      column.title.length > 0
        ? html`<th scope="col" class=${classes(column)}>${rich(column.title)}</th>`
        : html`<td class=${classes(column)}></td>`;
    return html`<table aria-label=${title}>
        <thead><tr>${columns.map(heading)}</tr></thead>
        <tbody>${repeat(
          shown,
          (row) => row.name,
          (row) => this.#row(row, columns, `${title}/${row.name}`),
        )}</tbody>
      </table>
      ${rows.some((row) => row.folded) ? this.#opener(title, more) : nothing}`;
  }

  #opener(id: string, label: string) {
    const toggle = () => {
      if (!this.#open.delete(id)) this.#open.add(id);
      this.session.redraw();
    };
    return html`<button type="button" class="opener" aria-expanded=${this.#open.has(id)} @click=${toggle}>${label}</button>`;
  }

  #row({ name, colour, entries, tick, details }: Row, columns: Column[], id: string) {
    const cell = (entry: Entry, index: number) => {
      const span = index === entries.length - 1 ? columns.length - entries.length : 1;
      if ("bar" in entry) {
        return html`<td class="bar ${classes(columns[index + 1])}"><div .style=${`width: ${100 * entry.bar}%`}></div></td>`;
      }
      return html`<td colspan=${span} class=${span > 1 ? "remark" : classes(columns[index + 1])}>${rich(entry.text)}</td>`;
    };
    const checkbox = tick
      ? html`<input type="checkbox" aria-label="Show ${name}" .checked=${live(tick.checked)}
          @change=${() => this.session.choose(tick.changes)} />`
      : nothing;
    const explanation = () => html`<tr class="details"><td colspan=${columns.length}>
      <dl>${details.map(({ label, text }) => html`<dt>${label}</dt><dd>${rich(text)}</dd>`)}</dl>
    </td></tr>`;
    return html`<tr .style=${colour ? `--row: ${cssColour(colour)}` : ""} class=${colour ? "" : "greyed"}>
        <th scope="row"><div>${checkbox}${details.length > 0 ? this.#opener(id, name) : name}</div></th>
        ${entries.map(cell)}
      </tr>
      ${this.#open.has(id) ? explanation() : nothing}`;
  }
}
