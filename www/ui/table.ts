import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { plainText } from "../engine/answers.js";
import type { Session } from "../state/session.js";
import type { Column, Entry, Group, Row, Table } from "../wasm/lab.js";
import { cssColour, rich } from "./rich.js";

const classes = (column?: Column) =>
  `${column?.numeric ? "numeric" : ""} ${column?.optional ? "optional" : ""}`;

const withTwins = (row: Row) => [row, ...row.twins];

/** Which rows there are and which are ticked, with those of one line turned over if it is given. */
const ticks = (rows: Row[], turned?: Row) =>
  rows
    .flatMap(withTwins)
    .map(
      (row) =>
        `${row.name} ${Boolean(row.tick?.checked) !== Boolean(turned && withTwins(turned).includes(row))}`,
    )
    .sort()
    .join();

/** A row, and the group that it is listed under; none for the rows that are always in sight. */
type Placed = { row: Row; group: Group | null };

/** Within a group, the rows that are greyed come last. */
const placed = (rows: Row[]): Placed[] => [
  ...rows.filter((row) => !row.folded).map((row) => ({ row, group: null })),
  ...[true, false].flatMap((applies) =>
    rows
      .filter((row) => row.folded && Boolean(row.colour) === applies)
      .map((row) => ({ row, group: row.group })),
  ),
];

/** Draws tables, and remembers which rows and groups the reader has opened. */
export class Tables {
  #open = new Set<string>();
  /** Where the rows were when a box was last pressed. They stay put until the ticks change by other means. */
  #held: { ticks: string; places: Placed[] } | undefined;

  constructor(private readonly session: Session) {}

  render({ title, columns, rows, more }: Table) {
    const held = this.#held?.ticks === ticks(rows) ? this.#held.places : [];
    const kept = held.flatMap(({ row: { name }, group }) =>
      rows
        .flatMap(withTwins)
        .filter((row) => row.name === name)
        .map((row) => ({ row, group })),
    );
    const places = [...kept, ...placed(rows.filter((row) => kept.every((place) => place.row !== row)))];
    const hold = (pressed: Row) => {
      this.#held = { ticks: ticks(rows, pressed), places };
    };
    const under = (name?: string) =>
      repeat(
        places.filter(({ group }) => group?.name === name),
        ({ row }) => row.name,
        ({ row }) => this.#row(row, columns, title, hold),
      );
    const named = new Map(places.flatMap(({ group }) => (group ? [[group.name, group] as const] : [])));
    const groups = [...named.values()].sort((a, b) => a.rank - b.rank);
    const id = (group: Group) => `${title}: ${group.name}`;
    const across = (kind: string, content: unknown) =>
      html`<tr role="row" class=${kind}><td role="cell" colspan=${columns.length}>${content}</td></tr>`;
    const openers = html`<div>
      ${this.#opener(groups.map(id), more, true)}
      ${groups.map((group) => this.#opener([id(group)], group.name, true))}
    </div>`;
    const heading = (column: Column) =>
      column.title.length > 0
        ? html`<th role="columnheader" scope="col" class=${classes(column)}>${rich(column.title)}</th>`
        : html`<td role="cell" class=${classes(column)}></td>`;
    // The roles are spelt out because Safari forgets them when a narrow table's rows wrap.
    return html`<table role="table" aria-label=${title} class="results ${rows.some((row) => row.tick) ? "ticked" : ""}"
        .style=${`--columns: ${Math.max(1, columns.filter((column) => !column.optional).length - 1)}`}>
        <thead><tr role="row">${columns.map(heading)}</tr></thead>
        <tbody>${under()}${groups.length > 0 ? across("groups", openers) : nothing}</tbody>
        ${repeat(
          groups.filter((group) => this.#open.has(id(group))),
          id,
          (group) => html`<tbody>${across("group", group.heading)}${under(group.name)}</tbody>`,
        )}
      </table>`;
  }

  /** Opens all of `ids`, or closes them if they are open. Closing a group lets the rows go to their own places. */
  #opener(ids: string[], label: string, areGroups = false) {
    const isOpen = ids.every((id) => this.#open.has(id));
    const toggle = () => {
      for (const id of ids) this.#open[isOpen ? "delete" : "add"](id);
      if (isOpen && areGroups) this.#held = undefined;
      this.session.redraw();
    };
    return html`<button type="button" class="opener" aria-expanded=${isOpen} @click=${toggle}>${label}</button>`;
  }

  #row(row: Row, columns: Column[], title: string, hold: (pressed: Row) => void) {
    const { name, colour, entries, tick, link } = row;
    const cell = (entry: Entry, index: number) => {
      const [column, span] = [
        columns[index + 1],
        index === entries.length - 1 ? columns.length - entries.length : 1,
      ];
      if ("bar" in entry) {
        return html`<td role="cell" class="bar ${classes(column)}"><div .style=${`width: ${100 * entry.bar}%`}></div></td>`;
      }
      const kind = span > 1 && !column?.optional ? "remark" : classes(column);
      const content =
        link?.entry === index
          ? html`<button type="button" class="link" title=${link.label} aria-label="${plainText(entry.text)} ${link.label}"
              @click=${() => this.session.choose(link.changes)}>${rich(entry.text)}</button>`
          : rich(entry.text);
      return html`<td role="cell" colspan=${span} class="${kind} ${plainText(entry.text) ? "" : "blank"}"
        data-title=${(column?.optional && column.numeric && plainText(column.title)) || nothing}>${content}</td>`;
    };
    const press = () => {
      hold(row);
      this.session.choose(tick?.changes ?? []);
    };
    const checkbox = tick
      ? html`<input type="checkbox" aria-label="Show ${name}" .checked=${live(tick.checked)} @change=${press} />`
      : nothing;
    const id = (each: Row) => `${title}/${each.name}`;
    const named = (each: Row) => (each.details.length > 0 ? this.#opener([id(each)], each.name) : each.name);
    const twins = row.twins.map((twin) => html` <span class="twin">= ${named(twin)}</span>`);
    const explanation = ({
      details,
    }: Row) => html`<tr role="row" class="details"><td role="cell" colspan=${columns.length}>
      <dl>${details.map(({ label, text }) => html`<dt>${label}</dt><dd>${rich(text)}</dd>`)}</dl>
    </td></tr>`;
    return html`<tr role="row" .style=${colour ? `--row: ${cssColour(colour)}` : ""} class=${colour ? "" : "greyed"}>
        <th role="rowheader" scope="row">
          <div class=${tick ? "" : "unticked"}>${checkbox}<div>${named(row)}${twins}</div></div>
        </th>
        ${entries.map(cell)}
      </tr>
      ${withTwins(row).map((each) => (this.#open.has(id(each)) ? explanation(each) : nothing))}`;
  }
}
