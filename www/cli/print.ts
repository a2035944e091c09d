import type { Description, Estimate, Result } from "../engine/types.js";

/** Pads cells into columns. A row's last cell may run on. */
export function aligned(rows: string[][]): string {
  const width = (column: number) =>
    Math.max(...rows.map((row) => (column < row.length - 1 ? (row[column]?.length ?? 0) : 0)));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(width(column)))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

function brief(value: number | null | undefined, digits = 4): string {
  if (value === null || value === undefined) return "-";
  if (value === Number.POSITIVE_INFINITY) return "infinite: it says nothing";
  const rounded = Number(value.toPrecision(digits));
  return rounded !== 0 && Math.abs(rounded) < 1e-4 ? rounded.toExponential() : String(rounded);
}

const estimate = (of: Estimate | null) =>
  of?.se ? `${brief(of.value, 7)} ± ${brief(of.se, 2)}` : brief(of?.value, 7);

type Applying = Extract<Result["bounds"][string], { applies: true }>;

/** Why a bound's numbers are no promise, if they are none. */
function remark({ caveat, refuted }: Applying): string {
  if (!refuted) return caveat ? ` (${caveat})` : "";
  const { t, claimed, truth, exact } = refuted;
  const digits = [4, 6, 8].find((digits) => brief(claimed, digits) !== brief(truth, digits));
  return ` (false: at t = ${brief(t, 9)} it allows ${brief(claimed, digits)}, but the truth is ${exact ? "" : "at least "}${brief(truth, digits)})`;
}

export function resultText(result: Result, withTail: boolean): string {
  const { scenario, radius } = result;
  const heading = ["dist", "stat", "n", "delta", "side", "inclusive", "claim"]
    .filter((key) => scenario[key] !== undefined && scenario[key] !== "off")
    .map((key) => `${key}=${String(scenario[key]).slice(0, 60)}`);
  const facts = [
    ["E f", estimate(result.mean)],
    ["Var f", estimate(result.variance)],
    ["Efron-Stein", estimate(result.efronStein)],
    ["M", brief(result.M)],
    ["J", brief(result.J)],
    ["replications", result.reps.toLocaleString("en")],
  ];
  const radii = [
    ["", "deviation at delta"],
    ["truth (exact)", brief(radius.exact)],
    ["truth (simulated)", brief(radius.empirical)],
    ...Object.entries(result.bounds).map(([id, bound]) => [
      id,
      bound.applies ? brief(bound.radius) + remark(bound) : `does not apply: ${bound.reason}`,
    ]),
  ];
  const tail = [
    ["t", "exact", "simulated", "95% limits", "method"],
    ...result.tail.map(({ t, exact, empirical: seen }) => [
      String(t),
      brief(exact),
      ...(seen ? [brief(seen.p), `${brief(seen.lo)} to ${brief(seen.hi)}`, seen.method] : ["-"]),
    ]),
  ];
  const chances = [
    ["chance at t =", ...result.tail.map(({ t }) => String(t)), ""],
    ...Object.entries(result.bounds).flatMap(([id, bound]) =>
      bound.applies && bound.tail
        ? [[id, ...result.tail.map((_, place) => brief(bound.tail?.[place])), remark(bound).trim()]]
        : [],
    ),
  ];
  const tables = [facts, radii, ...(withTail ? [tail, chances] : [])];
  return [heading.join("  "), ...tables.map(aligned)].join("\n\n");
}

export function descriptionText({ sentence, tables, notes }: Omit<Description, "csv">): string {
  return [sentence, ...tables.map((table) => aligned([table.columns, ...table.rows])), ...notes].join("\n\n");
}
