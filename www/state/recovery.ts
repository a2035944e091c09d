import { LabKeeper, Trap } from "../engine/traps.js";
import type { Lab } from "../wasm/lab.js";

/** A fault that comes back must not restart the page's other elements for ever. */
const MOST_FAILURES_OF_WORK = 2;
const MOST_TRAPS = 3;

/** Carries an element's state across traps: its own, which take back the change being made, and anyone else's. */
export class Recovery {
  /** All of the reader's state, as of the latest `remember`. */
  memory: Uint8Array | undefined;
  #drawn: Uint8Array | undefined;
  /** Both since the reader last changed anything. */
  #failures = new Set<Error>();
  #traps = 0;
  #keeper: LabKeeper;

  /** `onUpset` says that the page must be made afresh. */
  constructor(private readonly onUpset: () => void) {
    const restore = (lab: Lab) => {
      onUpset();
      if (this.memory) lab.restore(this.memory);
    };
    this.#keeper = new LabKeeper(restore, (trap) => {
      this.memory = this.#drawn ?? this.memory;
      this.#traps++;
      this.fail(trap);
    });
  }

  get lab(): Lab {
    return this.#keeper.lab;
  }

  get mayWork(): boolean {
    return this.#failures.size < MOST_FAILURES_OF_WORK;
  }

  get mayDraw(): boolean {
    return this.#traps < MOST_TRAPS;
  }

  get message(): string | undefined {
    const latest = [...this.#failures].at(-1);
    return (
      latest &&
      `${this.mayWork ? "Interrupted, and resumed from the last picture" : "Stopped"}: ${latest.message}`
    );
  }

  /** Undefined if the lab traps, which `message` then reports. */
  attempt<T>(call: (lab: Lab) => T): T | undefined {
    try {
      return call(this.lab);
    } catch (error) {
      if (!(error instanceof Trap)) throw error;
      return undefined;
    }
  }

  remember(): void {
    this.memory = this.lab.memory();
  }

  /** What is remembered has been drawn, and so is safe to return to. */
  confirm(): void {
    this.#drawn = this.memory;
  }

  fail(error: Error): void {
    this.#failures.add(error);
    this.onUpset();
  }

  forgive(): void {
    this.#failures.clear();
    this.#traps = 0;
  }
}
