import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { plainText } from "../engine/answers.js";
import type { Session } from "../state/session.js";
import type { Column, Entry, Row, Table } from "../wasm/lab.js";
import { cssColour, rich } from "./rich.js";

const classes = (column?: Column) =>
  `${column?.numeric ? "numeric" : ""} ${column?.optional ? "optional" : ""}`;

/** Which rows there are and which are ticked, with one tick turned over if it is given. */
const ticks = (rows: Row[], turned?: Row) =>
  rows
    .map((row) => `${row.name} ${Boolean(row.tick?.checked) !== (row === turned)}`)
    .sort()
    .join();

/** Draws tables, and remembers which rows and folds the reader has opened. */
export class Tables {
  #open = new Set<string>();
  /** The rows in sight when a box was last pressed. They stay put until the ticks change by other means. */
  #held: { ticks: string; names: string[] } | undefined;

  constructor(private readonly session: Session) {}

  render({ title, columns, rows, more }: Table) {
    const unfolded = this.#open.has(title);
    const held = this.#held?.ticks === ticks(rows) ? this.#held.names : [];
    const shown = [
      ...held.flatMap((name) => rows.filter((row) => row.name === name)),
      ...rows.filter((row) => !held.includes(row.name) && (unfolded || !row.folded)),
    ];
    const hold = (pressed: Row) => {
      this.#held = { ticks: ticks(rows, pressed), names: shown.map((row) => row.name) };
    };
    const heading = (column: Column) =>
      column.title.length > 0
        ? html`<th role="columnheader" scope="col" class=${classes(column)}>${rich(column.title)}</th>`
        : html`<td role="cell" class=${classes(column)}></td>`;
    // The roles are spelt out because Safari forgets them when a narrow table's rows wrap.
    return html`<table role="table" aria-label=${title} class="results ${rows.some((row) => row.tick) ? "ticked" : ""}"
        .style=${`--columns: ${Math.max(1, columns.filter((column) => !column.optional).length - 1)}`}>
        <thead><tr role="row">${columns.map(heading)}</tr></thead>
        <tbody>${repeat(
          shown,
          (row) => row.name,
          (row) => this.#row(row, columns, `${title}/${row.name}`, hold),
        )}</tbody>
      </table>
      ${rows.some((row) => row.folded) ? this.#opener(title, more, true) : nothing}`;
  }

  #opener(id: string, label: string, folds = false) {
    const toggle = () => {
      if (!this.#open.delete(id)) this.#open.add(id);
      else if (folds) this.#held = undefined;
      this.session.redraw();
    };
    return html`<button type="button" class="opener" aria-expanded=${this.#open.has(id)} @click=${toggle}>${label}</button>`;
  }

  #row(row: Row, columns: Column[], id: string, hold: (pressed: Row) => void) {
    const { name, colour, entries, tick, details } = row;
    const cell = (entry: Entry, index: number) => {
      const [column, span] = [
        columns[index + 1],
        index === entries.length - 1 ? columns.length - entries.length : 1,
      ];
      if ("bar" in entry) {
        return html`<td role="cell" class="bar ${classes(column)}"><div .style=${`width: ${100 * entry.bar}%`}></div></td>`;
      }
      const kind = span > 1 && !column?.optional ? "remark" : classes(column);
      return html`<td role="cell" colspan=${span} class="${kind} ${plainText(entry.text) ? "" : "blank"}"
        data-title=${(column?.optional && column.numeric && plainText(column.title)) || nothing}>${rich(entry.text)}</td>`;
    };
    const press = () => {
      hold(row);
      this.session.choose(tick?.changes ?? []);
    };
    const checkbox = tick
      ? html`<input type="checkbox" aria-label="Show ${name}" .checked=${live(tick.checked)} @change=${press} />`
      : nothing;
    const explanation = () => html`<tr role="row" class="details"><td role="cell" colspan=${columns.length}>
      <dl>${details.map(({ label, text }) => html`<dt>${label}</dt><dd>${rich(text)}</dd>`)}</dl>
    </td></tr>`;
    return html`<tr role="row" .style=${colour ? `--row: ${cssColour(colour)}` : ""} class=${colour ? "" : "greyed"}>
        <th role="rowheader" scope="row">
          <div class=${tick ? "" : "unticked"}>${checkbox}${details.length > 0 ? this.#opener(id, name) : name}</div>
        </th>
        ${entries.map(cell)}
      </tr>
      ${this.#open.has(id) ? explanation() : nothing}`;
  }
}
