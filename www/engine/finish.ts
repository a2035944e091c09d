import type { Lab } from "../wasm/lab.js";
import type { Client } from "./pool.js";
import type { Runtime } from "./runtime.js";
import { LabKeeper } from "./traps.js";
import type { Options } from "./types.js";

const PROGRESS_MILLISECONDS = 100;
const MOST_WORKERS = 64;

/** What one call of the API does with its lab. */
export interface Request<T> {
  open(lab: Lab): void;
  /** Asks for the work that the answer needs. It is called again as jobs end. */
  demand(lab: Lab): void;
  read(lab: Lab): T;
  onProgress?: (fraction: number, lab: Lab) => void;
}

/** Runs a request's work until none is left, and reads its answer. */
export function finish<T>(
  { pool, cores }: Runtime,
  { open, demand, read, onProgress }: Request<T>,
  { workers = Math.min(cores, MOST_WORKERS), signal }: Pick<Options, "workers" | "signal">,
): Promise<T> {
  if (!Number.isInteger(workers) || workers < 1 || workers > MOST_WORKERS) {
    throw new Error(`workers=${workers}: must be a whole number from 1 to ${MOST_WORKERS}`);
  }
  signal?.throwIfAborted();
  const keeper = new LabKeeper((lab) => {
    open(lab);
    demand(lab);
  });

  return new Promise((resolve, reject) => {
    let closed = false;
    let reported = Number.NEGATIVE_INFINITY;
    const close = () => {
      if (closed) return;
      closed = true;
      pool.leave(client);
      signal?.removeEventListener("abort", abort);
      keeper.free();
    };
    const abort = () => client.fail(signal?.reason);
    const answer = () => {
      resolve(read(keeper.lab));
      close();
    };
    const start = () => (keeper.lab.isIdle() ? answer() : pool.serve(client));
    const client: Client = {
      workers,
      nextTask: () => keeper.lab.nextTask(),
      accept(ticket, output) {
        if (closed) return;
        const { lab } = keeper;
        if (lab.accept(ticket, output)) demand(lab);
        if (lab.isIdle()) {
          answer();
        } else if (onProgress && performance.now() - reported >= PROGRESS_MILLISECONDS) {
          onProgress(lab.fractionDone(), lab);
          reported = performance.now();
        }
      },
      retry(ticket) {
        if (!closed) keeper.lab.retry(ticket);
      },
      restart: start,
      fail(error) {
        reject(error);
        close();
      },
    };
    signal?.addEventListener("abort", abort);
    try {
      start();
    } catch (error) {
      client.fail(error as Error);
    }
  });
}
