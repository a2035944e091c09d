import type { Lab } from "../wasm/lab.js";
import type { Client } from "./pool.js";
import type { Runtime } from "./runtime.js";
import type { Options } from "./types.js";

const PROGRESS_MILLISECONDS = 100;
const MOST_WORKERS = 64;

/** Runs the work that `demand` asks of `lab`, asking again as jobs end, until none is left. */
export function finish(
  { pool, cores }: Runtime,
  lab: Lab,
  demand: () => void,
  options: Options,
): Promise<void> {
  const { workers = Math.min(cores, MOST_WORKERS), signal, onProgress } = options;
  if (!Number.isInteger(workers) || workers < 1 || workers > MOST_WORKERS) {
    throw new Error(`workers=${workers}: must be a whole number from 1 to ${MOST_WORKERS}`);
  }
  signal?.throwIfAborted();
  demand();
  if (lab.isIdle()) return Promise.resolve();

  return new Promise((resolve, reject) => {
    let open = true;
    let reported = Number.NEGATIVE_INFINITY;
    const close = () => {
      open = false;
      pool.leave(client);
      signal?.removeEventListener("abort", abort);
    };
    const abort = () => client.fail(signal?.reason);
    const client: Client = {
      workers,
      nextTask: () => lab.nextTask(),
      accept(ticket, output) {
        if (!open) return;
        if (lab.accept(ticket, output)) demand();
        if (lab.isIdle()) {
          close();
          resolve();
        } else if (onProgress && performance.now() - reported >= PROGRESS_MILLISECONDS) {
          onProgress(lab.fractionDone());
          reported = performance.now();
        }
      },
      retry(ticket) {
        if (open) lab.retry(ticket);
      },
      fail(error) {
        close();
        reject(error);
      },
    };
    signal?.addEventListener("abort", abort);
    pool.serve(client);
  });
}
