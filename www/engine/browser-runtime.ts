import type { Lengths } from "./packing/format.js";
import { unpack } from "./packing/unpack.js";
import { lazyRuntime } from "./runtime.js";

// The build fills these in, so that one script is all that a page needs, even from file://.
declare const PACKED_WASM: string;
declare const WASM_LENGTHS: Lengths;
declare const WORKER_SOURCE: string;

let workerUrl: string | undefined;

export const runtime = lazyRuntime({
  cores: globalThis.navigator?.hardwareConcurrency ?? 2,

  compile: async () => WebAssembly.compile(await unpack(PACKED_WASM, WASM_LENGTHS)),

  spawn(onLost) {
    workerUrl ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
    const worker = new Worker(workerUrl);
    worker.onerror = (event) => onLost(new Error(event.message ?? "a worker could not start"));
    return { endpoint: worker, terminate: () => worker.terminate() };
  },
});
