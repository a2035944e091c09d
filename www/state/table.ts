import type { RunnerCall } from "../engine/queue.js";
import { type Choices, leftOutText } from "../engine/table.js";
import {
  checkTableSize,
  type Lab,
  type Obstacle,
  type Page,
  type Preview,
  type TableColumn,
} from "../wasm/lab.js";

/** What a table needs of its element's session. */
interface Host {
  readonly page: Page;
  ask<T>(call: RunnerCall<T>): Promise<T>;
  act(action: (lab: Lab) => void): void;
  choose(changes: Choices): void;
  loadIfLesson(source: Blob): Promise<boolean>;
  refuse(message: string): void;
  redraw(): void;
}

/** What the reader has said about a table. */
export interface Answers {
  /** The chosen column. Until there is one, nothing is loaded. */
  index?: number;
  /** `header`, `separator`, `decimal` and `row-names`. */
  settings: Record<string, string>;
  rows: Record<number, "skip" | "keep" | undefined>;
  /** Words that stand for no value. */
  missing: string[];
  /** The rows after which more are shown. */
  opened: number[];
}

/** A table as it was last read. */
export interface Sheet {
  source: Blob;
  title: string;
  answers: Answers;
  preview: Preview;
  /** Without the values, which the scenario holds. */
  column: (Pick<TableColumn, "name" | "summary"> & { checksum: number; leftOut: string[] }) | undefined;
  stop: Obstacle | undefined;
  markIsGuessed: boolean;
}

const MOST_RUNS_LISTED = 5;
/** Until a column is chosen only the top is read: at most 3 MB for its layout, or twice that in UTF-16. */
const BYTES_OF_TOP = 8e6;
const UNANSWERED: Answers = { settings: {}, rows: {}, missing: [], opened: [] };

function choicesOf({ settings, rows, missing }: Answers): Choices {
  return [
    ...Object.entries(settings).filter(([, value]) => value),
    ...Object.entries(rows).flatMap(([row, verdict]): Choices => (verdict ? [[verdict, row]] : [])),
    ...missing.map((word): Choices[0] => ["missing", word]),
  ];
}

/** The table that the reader last gave to one element. It is read in a worker and never leaves the browser. */
export class LoadedTable {
  sheet: Sheet | undefined;
  /** Its preview is on screen. */
  isOpen = false;
  /** The answers being read, which a quick second press builds on. */
  #pending: { source: Blob; answers: Answers } | undefined;

  constructor(private readonly session: Host) {}

  get busy(): boolean {
    return this.#pending !== undefined;
  }

  /** Shows a new table. The picture stays as it is. */
  async load(source: Blob): Promise<void> {
    if (await this.session.loadIfLesson(source)) return;
    await this.#read(source, UNANSWERED);
  }

  /** Reads the table again with further answers, and loads the chosen column if nothing is left in doubt. */
  async answer(change: (answers: Answers) => Partial<Answers>): Promise<void> {
    const latest = this.#pending ?? this.sheet;
    if (!latest || latest.source !== this.sheet?.source) return;
    const answers = { ...latest.answers, ...change(latest.answers) };
    const range = this.isInForce && answers.index === this.sheet.answers.index ? this.#declaredRange() : [];
    const dist = await this.#read(latest.source, answers);
    if (dist) this.session.choose([["dist", dist], ...range]);
  }

  /** Shows the rows after this one, and leaves the picture alone. */
  async showMore(row: number): Promise<void> {
    const { sheet } = this;
    if (sheet && !this.busy)
      await this.#read(sheet.source, { ...sheet.answers, opened: [...sheet.answers.opened, row] });
  }

  setOpen(isOpen: boolean): void {
    this.isOpen = isOpen;
    this.session.redraw();
  }

  /** Whether the picture is of the column as it was last read. */
  get isInForce(): boolean {
    const column = this.sheet?.column;
    return this.session.page.controls.some(
      (control) =>
        control.kind === "table" && control.name === column?.name && control.checksum === column.checksum,
    );
  }

  /** A range that was declared for a column still holds when a row of it is left out. */
  #declaredRange(): Choices {
    return this.session.page.controls.flatMap(
      (control): Choices =>
        control.kind === "field" && ["dist.lo", "dist.hi"].includes(control.key) && control.text
          ? [[control.key, control.text]]
          : [],
    );
  }

  /** Returns the column's `dist`, if there is one and no later reading has begun. */
  async #read(source: Blob, answers: Answers): Promise<string | undefined> {
    const { session } = this;
    const title = source instanceof File ? source.name : "The pasted table";
    const turn = { source, answers };
    this.#pending = turn;
    session.redraw();
    try {
      checkTableSize(source.size);
      const part = answers.index === undefined ? source.slice(0, BYTES_OF_TOP) : source;
      const { preview, column, stop, markIsGuessed, checksum } = await session.ask((runner) =>
        runner.showTable(part, choicesOf(answers), answers.index, answers.opened),
      );
      if (turn !== this.#pending) return undefined;
      // What is no table at all does not replace the one on show.
      if (!preview) throw new Error(stop?.message);
      const read = column
        ? {
            name: column.name,
            checksum,
            summary: column.summary,
            leftOut: column.leftOut.map((group) => leftOutText(group, MOST_RUNS_LISTED)),
          }
        : undefined;
      this.sheet = { source, title, answers, preview, column: read, stop: stop ?? undefined, markIsGuessed };
      if (answers === UNANSWERED) {
        this.isOpen = true;
        // The refusal of an earlier file, which belongs to no key.
        session.act((lab) => lab.dismiss(""));
      }
      return column?.dist;
    } catch (error) {
      if (turn === this.#pending) session.refuse(`${title}: ${(error as Error).message}`);
      return undefined;
    } finally {
      if (turn === this.#pending) this.#pending = undefined;
      session.redraw();
    }
  }
}
