import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import {
  checkTableSize,
  type LeftOut,
  previewTable,
  readTable,
  type TableColumn,
  type TableQuestion,
} from "../wasm/lab.js";
import type { TableOptions } from "./types.js";

/** The reader's choices about a table. A key may come several times. */
export type Choices = [key: string, value: string][];

const keysAndValues = (choices: Choices): [string[], string[]] => [
  choices.map(([key]) => key),
  choices.map(([, value]) => value),
];

/** UTF-8, or UTF-16 if a byte-order mark says so. Other bytes become U+FFFD, which the reader refuses in its column. */
function textOf(file: Uint8Array | string): Uint8Array {
  checkTableSize(file.length);
  return new TextEncoder().encode(typeof file === "string" ? file : legacyHookDecode(file));
}

export const showTable = (file: Uint8Array, choices: Choices, index: number | undefined, opened: number[]) =>
  previewTable(textOf(file), ...keysAndValues(choices), index, Uint32Array.from(opened));

/** Where the table is in doubt it throws, and says how to go on with options as `spell` writes them. */
export function readColumn(
  file: Uint8Array | string,
  options: TableOptions,
  spell: (key: string, value: string) => string,
): TableColumn {
  const choices: Choices = Object.entries(options).flatMap(([key, given]) =>
    [given ?? []].flat().map((value): Choices[0] => [key, optionText(value)]),
  );
  const { column, stop } = readTable(textOf(file), ...keysAndValues(choices));
  if (column) return column;
  throw new Error(stop?.question ? `${stop.message}. ${advice(stop.question, spell)}` : stop?.message);
}

/** Such as "rows 4-5,9: no value". */
export function leftOutText({ reason, rows }: LeftOut, mostRuns: number): string {
  const runs = rows.slice(0, mostRuns).map(([first, last]) => (first < last ? `${first}-${last}` : first));
  const more = rows.slice(mostRuns).reduce((sum, [first, last]) => sum + last - first + 1, 0);
  const isOne = runs.length === 1 && typeof runs[0] === "number";
  return `${isOne ? "row" : "rows"} ${runs.join(",")}${more ? ` and ${more} more` : ""}: ${reason}`;
}

const optionText = (value: unknown) => (typeof value === "boolean" ? (value ? "yes" : "no") : String(value));

/** A title or two may stand above a header, so the rows down to this one might be it. */
const LOWEST_HEADER = 6;

function advice(question: TableQuestion, spell: (key: string, value: string) => string): string {
  const either = (key: string, ...values: unknown[]) =>
    `Give ${values.map((value) => spell(key, String(value))).join(" or ")}`;
  switch (question.about) {
    case "column":
      return either("column", "NAME");
    case "separator":
      return either("separator", question.separator, question.otherwise);
    case "header":
      return either("header", question.row, "none");
    case "row-names":
      return either("row-names", "yes", "no");
    case "decimal":
      return either("decimal", "point", "comma");
    case "count":
      return `${either("skip", question.row)} to leave it out, or ${spell("keep", String(question.row))} to count it`;
    case "skip": {
      const { row, word } = question;
      const ways = [
        `${either("skip", row)} to leave it out`,
        word && `${spell("missing", word)} if that means no value`,
        word && row <= LOWEST_HEADER && `${spell("header", String(row))} if it is the header`,
      ];
      return ways.filter(Boolean).join(", or ");
    }
  }
}

/** The API's `readTable`, once the wasm is loaded. */
export function readGiven(file: unknown, options: TableOptions): TableColumn {
  const data = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
  if (typeof data !== "string" && !(data instanceof Uint8Array)) {
    throw new Error(`file=${file}: must be a table's text or its bytes`);
  }
  const spell = (key: string, value: string) =>
    `{ ${key.replace("row-names", "rowNames")}: ${/^\d+$/.test(value) ? value : JSON.stringify(value)} }`;
  return readColumn(data, options, spell);
}
