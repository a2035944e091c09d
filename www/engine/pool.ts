import type { Task } from "../wasm/lab.js";
import type { Platform } from "./platform.js";
import { MainThreadQueue, type RunnerCall, running, type TaskQueue, WorkerQueue } from "./queue.js";
import { onRestart, restarts, Trap } from "./traps.js";

/** An element, or one call of the API. Results of its tasks still arrive after it has left the pool. */
export interface Client {
  /** The most workers that it may use. */
  readonly workers: number;
  /** Its scenario is about to change, so a task queued behind another would only delay the next one's. */
  readonly held?: boolean;
  nextTask(): Task | undefined;
  accept(ticket: number, output: Uint8Array): void;
  retry(ticket: number): void;
  /** A trap has ended its lab, whose tasks will never return. */
  restart(): void;
  fail(error: Error): void;
}

/** A task that kills every worker that it meets must not be retried for ever. */
const MOST_LOSSES_IN_A_ROW = 6;

/** The workers of a page or a process, started on demand and shared by its clients in turn. */
export class Pool {
  #clients = new Set<Client>();
  #losses = new WeakMap<Client, number>();
  #workers: WorkerQueue[] = [];
  #mainThread: MainThreadQueue | undefined;

  constructor(
    private readonly platform: Platform,
    private readonly module: WebAssembly.Module,
  ) {
    onRestart(() => {
      for (const client of [...this.#clients]) this.#callOn(client, () => client.restart());
    });
  }

  /** Call again whenever the client may have new tasks. */
  serve(client: Client): void {
    this.#clients.add(client);
    this.#dispatch();
  }

  leave(client: Client): void {
    this.#clients.delete(client);
  }

  /** Runs one call, behind whatever its queue is doing. */
  async ask<T>(call: RunnerCall<T>): Promise<T> {
    const free = this.#freeQueue({ workers: 1 });
    const queue = free?.() ?? this.#mainThread ?? this.#workers[0] ?? this.#spawn();
    try {
      return await queue.run(call);
    } finally {
      this.#dispatch();
    }
  }

  #dispatch(): void {
    // A client that is served goes to the back of the set, where this loop meets it again.
    for (const client of this.#clients) {
      const queue = this.#freeQueue(client);
      const task = queue && this.#callOn(client, () => client.nextTask());
      if (!task) continue;
      this.#clients.delete(client);
      this.#clients.add(client);
      void this.#run(client, queue(), task);
    }
  }

  /** Returns a function, so that no worker is started unless there is a task for it. */
  #freeQueue({ workers: most, held }: Pick<Client, "workers" | "held">): (() => TaskQueue) | undefined {
    if (this.#workers.some((worker) => worker.lost && !worker.started))
      this.#mainThread ??= new MainThreadQueue();
    this.#workers = this.#workers.filter((worker) => !worker.lost);
    const queues: TaskQueue[] = this.#mainThread ? [this.#mainThread] : this.#workers.slice(0, most);
    const [idlest] = queues.sort((a, b) => a.load - b.load);
    if (idlest?.load !== 0 && !this.#mainThread && queues.length < most) return () => this.#spawn();
    return idlest && idlest.load < (held ? 1 : idlest.capacity) ? () => idlest : undefined;
  }

  #spawn(): TaskQueue {
    const worker = new WorkerQueue(this.platform, this.module);
    this.#workers.push(worker);
    return worker;
  }

  async #run(client: Client, queue: TaskQueue, task: Task): Promise<void> {
    const [ticket, madeAt] = [task.ticket(), restarts];
    const outcome = await queue.run(running(task)).catch((error: Error) => error);
    this.#callOn(client, () => {
      if (madeAt !== restarts) {
        if (outcome instanceof Trap) throw outcome;
        // The ticket would mean another task to the client's new lab.
        return;
      }
      task.free();
      if (outcome instanceof Uint8Array) {
        this.#losses.delete(client);
        return client.accept(ticket, outcome);
      }
      client.retry(ticket);
      if (!queue.lost) throw outcome;
      const refused = queue instanceof WorkerQueue && !queue.started;
      const losses = (this.#losses.get(client) ?? 0) + (refused ? 0 : 1);
      this.#losses.set(client, losses);
      if (losses >= MOST_LOSSES_IN_A_ROW) throw outcome;
    });
    this.#dispatch();
  }

  /** What a client throws stops that client alone. */
  #callOn<T>(client: Client, call: () => T): T | undefined {
    try {
      return call();
    } catch (error) {
      this.leave(client);
      client.fail(error as Error);
      return undefined;
    }
  }
}
