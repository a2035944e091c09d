import type { Entry, Lab, Rich } from "../wasm/lab.js";
import type { Description, Result } from "./types.js";

export const plainText = (rich: Rich): string => rich.map((run) => run.text).join("");

export function resultOf(lab: Lab, t?: Float64Array): Result {
  const report = lab.report(t);
  // The report crosses as JSON, which has no infinity.
  for (const bound of Object.values(report.bounds))
    if (bound.applies) bound.radius ??= Number.POSITIVE_INFINITY;
  return { scenario: Object.fromEntries(lab.scenario()), ...report };
}

export function descriptionOf(lab: Lab): Description {
  const page = lab.page();
  const { lesson } = lab.stage();
  const cell = (entry: Entry) => ("text" in entry ? plainText(entry.text) : "");
  return {
    scenario: Object.fromEntries(lab.scenario()),
    sentence: plainText(page.sentence),
    lesson: lesson ? { steps: lesson.headings, text: lesson.paragraphs.map(plainText).join("\n") } : null,
    numbers: Object.fromEntries(page.numbers),
    tables: page.tables.map((table) => ({
      title: table.title,
      columns: table.columns.map((column) => plainText(column.title)),
      rows: table.rows.map((row) => [
        [row, ...row.twins].map((each) => each.name).join(" = "),
        ...row.entries.map(cell),
      ]),
    })),
    notes: [...page.notes, ...page.methods].map(plainText),
    plotted: lab.plotted(),
    csv: lab.csv(),
  };
}
