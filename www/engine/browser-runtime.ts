import { XzReadableStream } from "xz-decompress";
import { lazyRuntime } from "./runtime.js";

// The build fills these in, so that one script is all that a page needs, even from file://.
declare const WASM_XZ_BASE64: string;
declare const WORKER_SOURCE: string;

let workerUrl: string | undefined;

export const runtime = lazyRuntime({
  cores: globalThis.navigator?.hardwareConcurrency ?? 2,

  async compile() {
    const binary = atob(WASM_XZ_BASE64);
    const packed = new Uint8Array(binary.length);
    for (let i = 0; i < binary.length; i++) packed[i] = binary.charCodeAt(i);
    const wasm = new XzReadableStream(new Blob([packed]).stream());
    return WebAssembly.compile(await new Response(wasm).arrayBuffer());
  },

  spawn(onLost) {
    workerUrl ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
    const worker = new Worker(workerUrl);
    worker.onerror = (event) => onLost(new Error(event.message ?? "a worker could not start"));
    return { endpoint: worker, terminate: () => worker.terminate() };
  },
});
