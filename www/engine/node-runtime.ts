import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { lazyRuntime } from "./runtime.js";

export const runtime = lazyRuntime({
  cores: availableParallelism(),

  compile: async () => WebAssembly.compile(await readFile(new URL("lab.wasm", import.meta.url))),

  spawn(onLost) {
    // Flags such as --input-type suit the caller's script, not ours.
    const worker = new Worker(new URL("node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("error", onLost).on("exit", () => onLost(new Error("a worker stopped")));
    return {
      endpoint: nodeEndpoint(worker),
      terminate: () => void worker.terminate(),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    };
  },
});
