import { checkTableSize, type TableReading } from "../wasm/lab.js";
import type { Session } from "./session.js";

export interface Choice {
  /** Negative for the first column of numbers. */
  index: number;
  decimal?: string;
}

/** The table that the reader last gave to one element. It is read in a worker and never leaves the browser. */
export class LoadedTable {
  /** Without the values, which the scenario holds. */
  reading: Omit<TableReading, "dist"> | undefined;
  choice: Choice = { index: -1 };
  busy = false;
  #source: Blob | undefined;
  #latest = 0;

  constructor(private readonly session: Session) {}

  /** A refusal leaves the picture as it is. */
  async load(source = this.#source, choice: Choice = { index: -1 }): Promise<void> {
    if (!source || (await this.session.loadIfLesson(source))) return;
    const { session } = this;
    const turn = ++this.#latest;
    this.busy = true;
    session.redraw();
    try {
      checkTableSize(source.size);
      const bytes = new Uint8Array(await source.arrayBuffer());
      const { dist, ...reading } = await session.ask((runner) =>
        runner.readTable(bytes, undefined, choice.index, choice.decimal),
      );
      if (turn !== this.#latest) return;
      // What is no table at all does not replace the one whose columns are on offer.
      if (reading.columns.length > 0 || reading.doubtful) {
        [this.#source, this.reading, this.choice] = [source, reading, { ...choice, index: reading.index }];
        if (reading.columns.length === 0) this.choice.index = -1;
      }
      if (reading.error) throw new Error(reading.error);
      session.choose([["dist", dist]]);
    } catch (error) {
      const name = source instanceof File ? source.name : "The pasted table";
      if (turn === this.#latest) session.refuse(`${name}: ${(error as Error).message}`);
    } finally {
      if (turn === this.#latest) this.busy = false;
      session.redraw();
    }
  }
}
