import type { Plotted, Report, TableColumn } from "../wasm/lab.js";

export type { Estimate, LeftOut, Plotted, TableColumn } from "../wasm/lab.js";

/** The keys of docs/reference.md. A list is joined with commas; `undefined` means the default. */
export interface Scenario {
  dist?: string;
  stat?: string;
  n?: number | string;
  delta?: number | string;
  side?: "upper" | "lower" | "both";
  repeat?: number | string;
  seed?: number | string;
  reps?: number | string;
  method?: "auto" | "plain";
  view?: string;
  [key: string]: string | number | boolean | readonly (string | number)[] | undefined;
}

export interface Result extends Report {
  /** Canonical, with the defaults filled in. */
  scenario: Scenario;
}

/** What a view shows, as data. */
export interface Description {
  scenario: Scenario;
  sentence: string;
  /** In a lesson: the headings of its steps, and the present one's text with its numbers filled in. */
  lesson: { steps: string[]; text: string } | null;
  /** The view's results by name; null stands for infinity. */
  numbers: Record<string, number | null>;
  tables: { title: string; columns: string[]; rows: string[][] }[];
  notes: string[];
  plotted: Plotted[];
  /** `plotted` as CSV. */
  csv: string;
}

export interface Options {
  /** How many threads to use; all the cores by default. The result does not depend on it. */
  workers?: number;
  signal?: AbortSignal;
  /** Called about ten times a second with the share of the work that is done. */
  onProgress?: (fraction: number) => void;
}

export interface AnalyseOptions extends Omit<Options, "onProgress"> {
  /** The deviations at which the tail is wanted. */
  t?: ArrayLike<number>;
  /** Called about ten times a second with the result so far, and once with the final one. */
  onProgress?: (result: Result, fraction: number) => void;
}

export interface FigureOptions extends Options {
  format?: "svg" | "tikz";
  /** Of the whole figure, in CSS pixels or with a unit, such as "12cm". By default 1000, and 12 cm for TikZ. */
  width?: number | string;
  /** By default, what suits the width. */
  height?: number | string;
  /** The id of one panel; all of them by default. */
  panel?: string;
  /** False leaves out the sentence and the notes. */
  sentence?: boolean;
  /** False leaves out the line that names the distribution, the statistic, n and δ. */
  caption?: boolean;
  theme?: "light" | "dark";
}

/** What may be said about a table; see docs/data.md. Rows count from 1, and may be ranges such as "5-7". */
export interface TableOptions {
  column?: string | number;
  header?: number | "none";
  skip?: number | string | readonly (number | string)[];
  keep?: number | string | readonly (number | string)[];
  missing?: number | string | readonly (number | string)[];
  decimal?: "point" | "comma";
  separator?: "comma" | "semicolon" | "tab" | "pipe" | "spaces" | "none";
  rowNames?: boolean | "yes" | "no";
}

/** A scenario may also be given as the part of a link after `#`. */
export interface Api {
  /** The true tail of a statistic, and every bound on it. */
  analyse(scenario?: Scenario | string, options?: AnalyseOptions): Promise<Result>;
  /** The statistic of one sample. An observation is a number, or a pair or row where the statistic takes those. */
  evaluate(stat: string, sample: ArrayLike<number | ArrayLike<number>>): Promise<number>;
  /** One column of a table, as a `dist`, with the rows that were left out. */
  readTable(file: string | Uint8Array | ArrayBuffer, options?: TableOptions): Promise<TableColumn>;
  /** The statistic in each replication. */
  simulate(scenario?: Scenario | string, options?: Options): Promise<Float64Array>;
  /** The scenario's view as the text of an SVG or a TikZ picture. */
  figure(scenario?: Scenario | string, options?: FigureOptions): Promise<string>;
  /** The scenario's view as numbers and text. */
  describe(scenario?: Scenario | string, options?: Options): Promise<Description>;
}
