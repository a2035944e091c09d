import { type Remote, wrap } from "comlink";
import type { Task } from "../wasm/lab.js";
import type { Platform, Thread } from "./platform.js";
import { runner } from "./runner.js";
import { guarded } from "./traps.js";

/** Something to do with a queue's runner. */
export type RunnerCall<T> = (target: typeof runner | Remote<typeof runner>) => T | Promise<T>;

/** Somewhere to run tasks, one after another. */
export interface TaskQueue {
  /** How many tasks it may be given at once. */
  readonly capacity: number;
  readonly load: number;
  /** Why it stopped for good, if it has. */
  readonly lost?: Error;
  run<T>(call: RunnerCall<T>): Promise<T>;
}

export const running =
  (task: Task): RunnerCall<Uint8Array> =>
  async (target) => {
    const bytes = guarded(() => task.bytes());
    const law = async () =>
      target.run(
        bytes,
        guarded(() => task.law()),
      );
    const output = (await target.run(bytes)) ?? (await law());
    if (!output) throw new Error("a worker could not read the distribution");
    return output;
  };

/** Wasm memory never shrinks, so a worker that has grown past this is ended once it has had a rest. */
const MOST_BYTES_AT_REST = 32e6;
const REST_MILLISECONDS = 200;

export class WorkerQueue implements TaskQueue {
  /** One task waits while another runs, so the worker never idles during a round trip. */
  readonly capacity = 2;
  /** False if it was lost before it could run anything, as where workers are forbidden. */
  started = false;
  lost: Error | undefined;
  #thread: Thread | undefined;
  #remote: Promise<{ remote: Remote<typeof runner> }>;
  #rest: ReturnType<typeof setTimeout> | undefined;
  #rejecters = new Set<(error: Error) => void>();

  constructor(platform: Platform, module: WebAssembly.Module) {
    this.#remote = this.#start(platform, module);
    this.#remote.catch((error) => this.#lose(error));
  }

  async #start(platform: Platform, module: WebAssembly.Module) {
    this.#thread = platform.spawn((error) => this.#lose(error));
    const remote = wrap<typeof runner>(this.#thread.endpoint);
    this.#thread.setBusy?.(false);
    await remote.start(module);
    this.started = true;
    return { remote };
  }

  get load(): number {
    return this.#rejecters.size;
  }

  run<T>(call: RunnerCall<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      clearTimeout(this.#rest);
      this.#rejecters.add(reject);
      this.#thread?.setBusy?.(true);
      const done = () => {
        this.#rejecters.delete(reject);
        this.#thread?.setBusy?.(this.load > 0);
        if (this.load === 0 && !this.lost) {
          this.#rest = setTimeout(() => void this.#retireIfLarge(), REST_MILLISECONDS);
          // Node need not stay alive for this.
          this.#rest.unref?.();
        }
      };
      this.#remote
        .then(({ remote }) => call(remote))
        .finally(done)
        .then(resolve, reject);
    });
  }

  async #retireIfLarge(): Promise<void> {
    const bytes = await (await this.#remote).remote.bytesHeld();
    if (bytes > MOST_BYTES_AT_REST && this.load === 0) this.#lose(new Error("the worker was retired"));
  }

  #lose(error: Error): void {
    this.lost ??= error;
    this.#thread?.terminate();
    for (const reject of this.#rejecters) reject(this.lost);
    this.#rejecters.clear();
  }
}

/** Runs each task in a timer of its own, so that the page can draw between them. */
export class MainThreadQueue implements TaskQueue {
  readonly capacity = 1;
  load = 0;

  async run<T>(call: RunnerCall<T>): Promise<T> {
    this.load++;
    try {
      await new Promise((resume) => setTimeout(resume));
      return await call(runner);
    } finally {
      this.load--;
    }
  }
}
