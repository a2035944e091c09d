import { html, nothing } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import { repeat } from "lit/directives/repeat.js";
import type { Session } from "../state/session.js";
import type { LoadedTable, Sheet } from "../state/table.js";
import type { PreviewRow, Separator, TableQuestion } from "../wasm/lab.js";

type Options = [value: string, text: string][];

const SEPARATORS: Record<Separator, string> = {
  comma: "commas",
  semicolon: "semicolons",
  tab: "tabs",
  pipe: "bars",
  spaces: "spaces",
  none: "nothing",
};
const MARKS: Options = [
  ["point", "point: 1,234.5"],
  ["comma", "comma: 1.234,5"],
];
const ROW_NAMES: Options = [
  ["yes", "names its row"],
  ["no", "is under the first name"],
];
/** The header is offered among so many rows. */
const HEADER_ROWS = 30;

export const button = (label: string, act: () => unknown, name?: string) =>
  html`<button type="button" tabindex="0" aria-label=${name ?? nothing} @click=${act}>${label}</button>`;

const choose = (table: LoadedTable, index: number) => table.answer(() => ({ index }));

/** Another separator makes other columns, so that one must be chosen again. */
const set = (table: LoadedTable, key: string, value: string) =>
  table.answer(({ settings, index }) => ({
    settings: { ...settings, [key]: value },
    index: key === "separator" || key === "row-names" ? undefined : index,
  }));

const mark = (table: LoadedTable, row: number, verdict: "skip" | "keep" | undefined) =>
  table.answer(({ rows }) => ({ rows: { ...rows, [row]: verdict } }));

/** The reader has just given a table, or asked for it, so it takes the focus and comes into sight. */
const enter = (element: Element | undefined) =>
  queueMicrotask(() => (element as HTMLElement | undefined)?.focus());

/** The reader's table: its header, the chosen column, and each row that is left out, with its reason. */
export function tablePreview({ table, page }: Session): unknown {
  const { sheet, isOpen, busy } = table;
  if (!sheet || !isOpen || !page.controls.some((control) => control.kind === "table")) return nothing;
  const close = (event: Event) => {
    const root = (event.target as Node).getRootNode() as ShadowRoot;
    table.setOpen(false);
    root.querySelector<HTMLElement>("select[name=dist]")?.focus({ preventScroll: true });
  };
  return keyed(
    sheet.source,
    html`<section class="preview stack" aria-label="Your table" aria-busy=${busy} tabindex="-1" ${ref(enter)}>
      <div class="row">
        <h2>${sheet.title}</h2>
        ${busy ? html`<span class="note">Reading…</span>` : nothing}
        <button type="button" tabindex="0" @click=${close}>${table.isInForce ? "Done" : "Close"}</button>
      </div>
      <div class="row">${menus(table, sheet)}</div>
      ${outcome(table, sheet)}
      <div class="cells" tabindex="0" role="group" aria-label="Its rows">${grid(table, sheet)}</div>
    </section>`,
  );
}

function menus(table: LoadedTable, { preview, answers, markIsGuessed }: Sheet) {
  const menu = (
    label: string,
    name: string,
    options: Options,
    chosen: string,
    act: (value: string) => unknown,
  ) =>
    html`<label><span>${label}</span>
      <select name=${name} tabindex="0" @change=${(event: Event) => act((event.target as HTMLSelectElement).value)}>
        ${options.some(([value]) => value === chosen) ? nothing : html`<option value="" .selected=${live(true)}>choose…</option>`}
        ${repeat(
          options,
          ([value]) => value,
          ([value, text]) =>
            html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`,
        )}
      </select>
    </label>`;
  const setting = (label: string, key: string, options: Options, found = "") =>
    menu(label, key, options, answers.settings[key] ?? found, (value) => set(table, key, value));
  const columns: Options = preview.columns.map(({ name }, index) => [String(index), name]);
  const rows = [...preview.rows.slice(0, HEADER_ROWS).map((row) => row.number), preview.header ?? []].flat();
  const headers: Options = rows.sort((a, b) => a - b).map((row) => [String(row), `row ${row}`]);
  return [
    menu(
      "Column",
      "column",
      columns,
      String(answers.index),
      (value) => value && choose(table, Number(value)),
    ),
    setting("Header", "header", [["none", "none"], ...headers], String(preview.header ?? "none")),
    setting("Split at", "separator", Object.entries(SEPARATORS), preview.separator),
    markIsGuessed || answers.settings.decimal ? setting("Decimal mark", "decimal", MARKS) : nothing,
    answers.settings["row-names"] ? setting("The first cell", "row-names", ROW_NAMES) : nothing,
  ];
}

function outcome(table: LoadedTable, { stop, column }: Sheet) {
  if (stop) {
    // A reply's button goes with its question.
    const keepFocus = (event: Event) =>
      (event.target as Element).closest("section")?.focus({ preventScroll: true });
    return html`<div class="alert" role="alert">
      ${stop.message.charAt(0).toUpperCase()}${stop.message.slice(1)}.
      ${stop.question ? html`<div class="row" @click=${keepFocus}>${replies(table, stop.question)}</div>` : nothing}
    </div>`;
  }
  const isLoaded = !column || table.isInForce || table.busy;
  return html`<p class="row" aria-live="polite">
    <span>${column?.summary ?? "Choose a column. Nothing is loaded until you do."}</span>
    ${isLoaded ? nothing : button("Use this column", () => table.answer(() => ({})))}
  </p>
  ${column?.leftOut.length ? html`<p class="note">Left out: ${column.leftOut.join("; ")}.</p>` : nothing}`;
}

function replies(table: LoadedTable, question: TableQuestion) {
  const among = (key: string, options: Options) =>
    options.map(([value, text]) => button(text, () => set(table, key, value)));
  switch (question.about) {
    case "column":
      return [];
    case "separator": {
      const text = (each: Separator) => (each === "none" ? "One number" : `Split at ${SEPARATORS[each]}`);
      return among(
        "separator",
        [question.separator, question.otherwise].map((each) => [each, text(each)]),
      );
    }
    case "header":
      return among("header", [
        [String(question.row), "It is the header"],
        ["none", "It is an observation"],
      ]);
    case "row-names":
      return among(
        "row-names",
        ROW_NAMES.map(([value, text]) => [value, `The first cell ${text}`]),
      );
    case "decimal":
      return among(
        "decimal",
        MARKS.map(([value, text]) => [value, `Decimal ${text}`]),
      );
    case "count":
      return [
        button("Leave it out", () => mark(table, question.row, "skip")),
        button("Count it", () => mark(table, question.row, "keep")),
      ];
    case "skip": {
      const { row, word } = question;
      const leaveAll = (word: string) => table.answer(({ missing }) => ({ missing: [...missing, word] }));
      return [
        button("Leave it out", () => mark(table, row, "skip")),
        word ? button(`Leave out every “${word}”`, () => leaveAll(word)) : nothing,
      ];
    }
  }
}

/** The chosen column of a wide table, or the row in question, may be out of sight. */
const bringIntoSight = (element: Element | undefined) =>
  queueMicrotask(() => {
    if (!(element instanceof HTMLElement)) return;
    // The first cell of a row stays put, and would cover the others.
    const fixed = element.parentElement?.firstElementChild;
    if (fixed && fixed !== element) element.style.scrollMarginLeft = `${fixed.clientWidth}px`;
    element.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
const inSightIf = (isWanted: boolean) => (isWanted ? ref(bringIntoSight) : nothing);

function grid(table: LoadedTable, sheet: Sheet) {
  const { preview, answers, stop } = sheet;
  const asked = stop?.question && "row" in stop.question ? stop.question.row : undefined;
  const width = Math.max(preview.columns.length, ...preview.rows.map((row) => row.cells.length));
  const indices = Array.from({ length: width }, (_, index) => index);
  const classes = (index: number) =>
    classMap({ chosen: index === answers.index, number: preview.columns[index]?.numeric ?? false });
  const heading = (index: number) => {
    const [column, isChosen] = [preview.columns[index], index === answers.index];
    if (!column) return html`<td></td>`;
    return html`<th scope="col" class=${classes(index)} ${inSightIf(isChosen)}>
      <button type="button" tabindex="0" aria-pressed=${isChosen} @click=${() => choose(table, index)}>${column.name}</button>
    </th>`;
  };
  const gap = (text: unknown) =>
    html`<tr class="gap"><td class="fate">${text}</td><td colspan=${width}></td></tr>`;
  const more = ({ number, hiddenAfter }: PreviewRow) =>
    gap(button(`${hiddenAfter.toLocaleString("en")} more…`, () => table.showMore(number)));
  const line = (row: PreviewRow) => html`<tr class=${row.standing}>
      <th scope="row" class="fate" ${inSightIf(row.number === asked)}><div>
        <span>${row.number}</span>${presses(table, sheet, row)}<span class="reason">${row.reason}</span>
      </div></th>
      ${indices.map((index) => html`<td class=${classes(index)}>${row.cells[index]}</td>`)}
    </tr>${row.hiddenAfter > 0 ? more(row) : nothing}`;
  return html`<table>
    <thead><tr><th scope="col" class="fate">Row</th>${indices.map(heading)}</tr></thead>
    <tbody>${repeat(preview.rows, (row) => row.number, line)}${preview.goesOn ? gap("and more") : nothing}</tbody>
  </table>`;
}

/** The first button stays the same element when it is pressed, and so keeps the focus. */
function presses(table: LoadedTable, { answers }: Sheet, { number, standing, countable }: PreviewRow) {
  if (answers.index === undefined) return nothing;
  const press = (label: string, verdict: "skip" | "keep" | undefined) =>
    button(label, () => mark(table, number, verdict), `${label} row ${number}`);
  if (standing === "left-out") {
    const canReturn = countable || answers.rows[number] === "skip";
    return canReturn ? [press("Put back", countable ? "keep" : undefined)] : nothing;
  }
  return [
    press("Leave out", "skip"),
    standing === "doubtful" && countable ? press("Count", "keep") : nothing,
  ];
}
