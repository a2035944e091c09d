import { resultOf } from "../engine/answers.js";
import type { Errand } from "../engine/lane.js";
import type { Client } from "../engine/pool.js";
import type { Runtime } from "../engine/runtime.js";
import type { Result } from "../engine/types.js";
import { freshSeed, Lab, type Page, type Stage } from "../wasm/lab.js";
import { LoadedTable } from "./table.js";

export type Changes = readonly (readonly [key: string, value: string])[];

/** Redrawing for every chunk would take a core from the simulation. */
const SHARPEN_MILLISECONDS = 90;
/** Each worker has a memory of its own. */
const MOST_WORKERS = 8;

/** One element's scenario, its work, and when to redraw. */
export class Session implements Client {
  readonly lab = new Lab();
  readonly table = new LoadedTable(this);
  readonly workers: number;
  /** Why the latest change was refused; the picture is that of the last good scenario. */
  error: string | undefined;
  /** A slider or a handle is moving. */
  held = false;
  /** The keys that the reader has changed. */
  readonly touched = new Set<string>();
  /** Counts accepted changes. */
  revision = 0;
  /** Both are those of the latest drawing. */
  page!: Page;
  stage!: Stage;
  #result: Result | undefined;
  #stale = true;
  #awake = false;
  #frame = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `onFrame` draws; `isNew` says that the page has changed since the last call. */
  constructor(
    private readonly runtime: Runtime,
    private readonly onFrame: (page: Page, isNew: boolean) => void,
  ) {
    this.workers = Math.min(runtime.cores, MOST_WORKERS);
  }

  /** Computed on demand, since most frames have nobody asking. */
  get result(): Result {
    this.flush();
    this.#result ??= resultOf(this.lab);
    return this.#result;
  }

  /** Changes keys on behalf of the embedding page. Returns whether they were accepted. */
  change(changes: Changes): boolean {
    this.release();
    return this.act((lab) => lab.change(...columns(changes)));
  }

  /** Changes keys on behalf of the reader. */
  choose(changes: Changes): boolean {
    for (const [key] of changes) this.touched.add(key);
    return this.act((lab) => lab.choose(...columns(changes)));
  }

  open(link: string): boolean {
    this.release();
    return this.act((lab) => lab.open(link));
  }

  newSeed(): void {
    this.choose([["seed", String(freshSeed())]]);
  }

  /** `choose` under a moving hand: the axes hold still until `release`. */
  slide(changes: Changes): void {
    this.held = true;
    this.lab.hold();
    this.choose(changes);
  }

  release(): void {
    if (!this.held) return;
    this.held = false;
    this.lab.release();
    this.lab.commit();
    this.#refresh();
  }

  /** A finger that lands on a slider moves it, even if it then scrolls the page; that was no choice. */
  abandon(): void {
    if (!this.held) return;
    this.held = false;
    this.act((lab) => lab.abandon());
  }

  /** An element that is out of sight gets no workers, and resumes where it stopped. */
  setAwake(awake: boolean): void {
    this.#awake = awake;
    if (awake) this.redraw();
    else this.runtime.pool.leave(this);
  }

  /** Draws the same page again in the next frame. */
  redraw(): void {
    this.#frame ||= requestAnimationFrame(() => this.draw());
  }

  /** Draws at once if a change is waiting for its frame. */
  flush(): void {
    if (this.#stale) this.draw();
  }

  draw(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const isNew = this.#stale;
    if (isNew) {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      this.#stale = false;
      this.#result = undefined;
      this.lab.refresh();
      this.page = this.lab.page();
      this.stage = this.lab.stage();
    }
    if (this.#awake) this.runtime.pool.serve(this);
    this.onFrame(this.page, isNew);
  }

  /** Does something slow off the main thread. */
  ask<T>(errand: Errand<T>): Promise<T> {
    return this.runtime.pool.ask(errand);
  }

  nextTask() {
    return this.lab.nextTask();
  }

  accept(ticket: number, output: Uint8Array): void {
    if (this.lab.accept(ticket, output)) this.#refresh();
    else if (!this.lab.isIdle()) this.#timer ??= setTimeout(() => this.#refresh(), SHARPEN_MILLISECONDS);
  }

  retry(ticket: number): void {
    this.lab.retry(ticket);
  }

  fail(error: Error): void {
    this.error = `The simulation stopped: ${error.message}`;
    this.onFrame(this.page, false);
  }

  #refresh(): void {
    this.#stale = true;
    this.redraw();
  }

  refuse(reason: string): void {
    this.error = reason;
    this.redraw();
  }

  /** Makes any change to the lab, as one step to undo. Returns whether it was accepted. */
  act(change: (lab: Lab) => void): boolean {
    try {
      change(this.lab);
      if (!this.held) this.lab.commit();
      this.revision++;
      this.error = undefined;
      this.#refresh();
    } catch (error) {
      this.refuse((error as Error).message);
    }
    return this.error === undefined;
  }
}

function columns(changes: Changes): [string[], string[]] {
  return [changes.map(([key]) => key), changes.map(([, value]) => value)];
}
