import type { Counter, Lab, Page } from "../wasm/lab.js";

/** What Play needs of its element's session. */
interface Host {
  readonly page: Page;
  readonly lab: Lab;
  readonly revision: number;
  act(action: (lab: Lab) => unknown): boolean;
}

export const counterOf = (page: Page): Counter | undefined =>
  page.controls.find((control) => control.kind === "counter");

/** The state of a Play that is running. */
interface Run {
  /** The view and the lesson's step that it started in. */
  place: string;
  /** What it last set, when, and the session's revision just after. */
  count: number;
  time: number;
  revision: number;
  /** Nothing else has changed since, so the next count belongs to the same step of Undo. */
  isUnbroken: boolean;
}

/** Moves a page's counter, by a press or by itself. Play carries on under other controls, and never outruns the work. */
export class Player {
  #run: Run | undefined;

  constructor(private readonly host: Host) {}

  get isOn(): boolean {
    return this.#run !== undefined;
  }

  /** Adds to the count, as far as it goes. */
  add({ key, count, least, most }: Counter, more: number): void {
    this.stop();
    this.host.act((lab) => lab.choose([key], [String(Math.max(least, Math.min(count + more, most)))]));
  }

  /** From the beginning, if it is at its end. */
  start(counter: Counter): void {
    const count = counter.count < counter.most ? counter.count : counter.least;
    this.add(counter, count - counter.count);
    this.#run = {
      place: this.host.lab.place(),
      count,
      time: Number.NEGATIVE_INFINITY,
      revision: -1,
      isUnbroken: false,
    };
  }

  stop(): void {
    if (!this.#run) return;
    this.#run = undefined;
    // The link and the memory catch up.
    this.host.act(() => true);
  }

  /** Call it before each frame is drawn. */
  advance(time: number): void {
    const { host } = this;
    const run = this.#run;
    if (!run) return;
    const counter = counterOf(host.page);
    // The page does not show that other change yet.
    if (run.revision !== host.revision) this.#run = { ...run, revision: host.revision, isUnbroken: false };
    else if (counter?.count !== run.count || run.count >= counter.most || host.lab.place() !== run.place)
      this.stop();
    else if (time >= run.time + counter.pause && host.lab.isIdle()) {
      const change: [string[], string[]] = [[counter.key], [String(counter.next)]];
      host.act((lab) => (run.isUnbroken ? lab.prolong(...change) : lab.choose(...change)));
      this.#run = { ...run, count: counter.next, time, revision: host.revision, isUnbroken: true };
    }
  }
}
