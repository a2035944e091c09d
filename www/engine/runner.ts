import { transfer } from "comlink";
import init, { initSync, learnLaw, runTask } from "../wasm/lab.js";
import { showTable } from "./table.js";
import { guardedObject } from "./traps.js";

let compiled: WebAssembly.Module;

/** What a worker offers. */
export const runner = guardedObject({
  async start(module: WebAssembly.Module): Promise<void> {
    compiled = module;
    await init({ module_or_path: module });
  },

  /** Once started, `initSync` only returns the present instance. */
  bytesHeld: (): number => initSync({ module: compiled }).memory.buffer.byteLength,

  showTable,

  /** Undefined if the task's law is new to this worker: call again with its text. */
  run(task: Uint8Array, law?: string): Uint8Array | undefined {
    if (law !== undefined) learnLaw(law);
    const output = runTask(task);
    return output && transfer(output, [output.buffer]);
  },
});
