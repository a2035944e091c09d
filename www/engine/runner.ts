import { transfer } from "comlink";
import init, { initSync, learnLaw, runTask } from "../wasm/lab.js";
import { type Choices, showTable } from "./table.js";
import { guarded, guardedObject } from "./traps.js";

let compiled: WebAssembly.Module;

/** What a worker offers. */
export const runner = guardedObject({
  async start(module: WebAssembly.Module): Promise<void> {
    compiled = module;
    await init({ module_or_path: module });
  },

  /** Once started, `initSync` only returns the present instance. */
  bytesHeld: (): number => initSync({ module: compiled }).memory.buffer.byteLength,

  /** Given the file itself, so that the page need neither read nor copy it. */
  async showTable(file: Blob, choices: Choices, index: number | undefined, opened: number[]) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return guarded(() => showTable(bytes, choices, index, opened));
  },

  /** Undefined if the task's law is new to this worker: call again with its text. */
  run(task: Uint8Array, law?: string): Uint8Array | undefined {
    if (law !== undefined) learnLaw(law);
    const output = runTask(task);
    return output && transfer(output, [output.buffer]);
  },
});
