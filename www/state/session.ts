import { resultOf } from "../engine/answers.js";
import type { Client } from "../engine/pool.js";
import type { RunnerCall } from "../engine/queue.js";
import type { Runtime } from "../engine/runtime.js";
import type { Result } from "../engine/types.js";
import { freshSeed, isLesson, type Lab, largestLesson, type Page, type Stage } from "../wasm/lab.js";
import { Player } from "./player.js";
import { Recovery } from "./recovery.js";
import { LoadedTable } from "./table.js";

export type Changes = readonly (readonly [key: string, value: string])[];

/** Redrawing for every chunk would take a core from the simulation. */
const SHARPEN_MILLISECONDS = 90;
/** Each worker has a memory of its own. */
const MOST_WORKERS = 8;

/** Enough of a file to tell a lesson from a table. */
const HEAD_BYTES = 1000;

/** One element's lab, its work, and when to redraw. What the reader has made is the lab's: see src/reader. */
export class Session implements Client {
  readonly table = new LoadedTable(this);
  readonly player = new Player(this);
  readonly workers: number;
  /** The keys that the reader has changed. */
  readonly touched = new Set<string>();
  /** The key of the menu that has the focus. */
  browsing: string | undefined;
  /** Counts changes and refusals. */
  revision = 0;
  /** Both are those of the latest drawing. */
  page!: Page;
  stage!: Stage;
  #recovery = new Recovery(() => this.#refresh());
  #result: Result | undefined;
  #sliding = false;
  #stale = true;
  #drawnRevision: number | undefined;
  #awake = false;
  #frame = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `onFrame` draws; `isNew` says that the page has changed since the last call. `onBroken` stands in if nothing can be drawn. */
  constructor(
    private readonly runtime: Runtime,
    private readonly onFrame: (page: Page, isNew: boolean) => void,
    private readonly onBroken: (message: string) => void,
  ) {
    this.workers = Math.min(runtime.cores, MOST_WORKERS);
  }

  /** A slider or a handle is moving, or Play is on. */
  get held(): boolean {
    return this.#sliding || this.player.isOn;
  }

  /** A trap replaces it, so it must not be kept. */
  get lab(): Lab {
    return this.#recovery.lab;
  }

  /** All of the reader's state, as of the latest change outside a drag. */
  get memory(): Uint8Array | undefined {
    return this.#recovery.memory;
  }

  /** Computed on demand, since most frames have nobody asking. */
  get result(): Result {
    this.flush();
    this.#result ??= resultOf(this.lab);
    return this.#result;
  }

  /** Changes keys on behalf of the embedding page. Returns those that were refused. */
  change(changes: Changes): string[] {
    this.release();
    let refused: string[] = [];
    this.act((lab) => {
      refused = lab.give(...columns(changes));
      return refused.length < changes.length;
    });
    return refused;
  }

  /** Changes keys on behalf of the reader. */
  choose(changes: Changes): boolean {
    for (const [key] of changes) this.touched.add(key);
    return this.act((lab) => lab.choose(...columns(changes)));
  }

  /** `choose` by typing: text that is refused stays in its field. */
  enter(key: string, text: string): void {
    this.touched.add(key);
    this.act((lab) => lab.enter(key, text));
  }

  /** Takes a link's good keys. Returns whether all were good. */
  open(link: string): boolean {
    this.release();
    let isGood = false;
    this.act((lab) => {
      isGood = lab.follow(link);
    });
    return isGood;
  }

  async loadLesson(source: Blob): Promise<void> {
    const name = source instanceof File ? source.name : "The pasted lesson";
    if (source.size > largestLesson()) {
      return this.refuse(`${name}: a lesson file may hold ${largestLesson() / 1e6} MB`);
    }
    const text = await source.text();
    this.act((lab) => lab.loadLesson(name, text));
  }

  /** For what is dropped or pasted. Returns whether it was meant as a lesson. */
  async loadIfLesson(source: Blob): Promise<boolean> {
    // A file that cannot be read is left to the reader of tables, which says why.
    const head = await source
      .slice(0, HEAD_BYTES)
      .text()
      .catch(() => "");
    if (!isLesson(head)) return false;
    await this.loadLesson(source);
    return true;
  }

  newSeed(): void {
    this.choose([["seed", String(freshSeed())]]);
  }

  /** `choose` under a moving hand: the axes hold still until `release`. */
  slide(changes: Changes): void {
    this.#sliding = true;
    this.lab.hold();
    this.choose(changes);
  }

  release(): void {
    if (!this.#sliding) return;
    this.#sliding = false;
    this.act((lab) => lab.release());
  }

  /** A finger that lands on a slider moves it, even if it then scrolls the page; that was no choice. */
  abandon(): void {
    if (!this.#sliding) return;
    this.#sliding = false;
    this.act((lab) => lab.abandon());
  }

  /** An element that is out of sight gets no workers, and resumes where it stopped. */
  setAwake(awake: boolean): void {
    this.#awake = awake;
    if (!awake) this.player.stop();
    if (awake) this.redraw();
    else this.runtime.pool.leave(this);
  }

  /** Draws the same page again in the next frame. */
  redraw(): void {
    this.#frame ||= requestAnimationFrame((time) => {
      this.player.advance(time);
      this.draw();
    });
  }

  /** Draws at once if a change is waiting for its frame. */
  flush(): void {
    if (this.#stale || this.#drawnRevision !== this.revision) this.draw();
  }

  draw(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (this.#recovery.mayDraw) this.#recovery.attempt((lab) => this.#paint(lab));
    else this.onBroken(this.#recovery.message ?? "");
  }

  #paint(lab: Lab): void {
    const recovery = this.#recovery;
    const isNew = this.#stale;
    if (isNew) {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      this.#stale = false;
      this.#result = undefined;
      lab.refresh();
      this.page = lab.page();
      if (recovery.message) lab.refuse(recovery.message);
    }
    const hasChanged = this.#drawnRevision !== this.revision;
    this.#drawnRevision = this.revision;
    if (isNew || hasChanged) this.stage = lab.stage();
    if (hasChanged && !this.held) recovery.remember();
    if (this.#awake && recovery.mayWork) this.runtime.pool.serve(this);
    this.onFrame(this.page, isNew);
    recovery.confirm();
    if (this.player.isOn) this.redraw();
  }

  /** Does something slow off the main thread. */
  ask<T>(call: RunnerCall<T>): Promise<T> {
    return this.runtime.pool.ask(call);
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

  restart(): void {
    this.#refresh();
  }

  fail(error: Error): void {
    this.#recovery.fail(error);
  }

  #refresh(): void {
    this.#stale = true;
    this.redraw();
  }

  /** Reports a failure that belongs to no control. */
  refuse(reason: string): void {
    this.act((lab) => {
      lab.refuse(reason);
      return false;
    });
  }

  /** Does anything to the lab, which returns false if it refuses. Returns whether it did not. */
  act(change: (lab: Lab) => unknown): boolean {
    const attempt = (lab: Lab) => {
      const accepted = change(lab) !== false;
      if (accepted && !this.held) this.#recovery.remember();
      this.#recovery.forgive();
      this.revision++;
      this.#stale ||= accepted;
      this.redraw();
      return accepted;
    };
    return this.#recovery.attempt(attempt) ?? false;
  }
}

function columns(changes: Changes): [string[], string[]] {
  return [changes.map(([key]) => key), changes.map(([, value]) => value)];
}
