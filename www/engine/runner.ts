import { transfer } from "comlink";
import init, { learnLaw, readTable, runTask } from "../wasm/lab.js";

let memory: WebAssembly.Memory | undefined;

/** What a worker offers. */
export const runner = {
  async start(module: WebAssembly.Module): Promise<void> {
    ({ memory } = await init({ module_or_path: module }));
  },

  bytesHeld: (): number => memory?.buffer.byteLength ?? 0,

  readTable,

  /** Undefined if the task's law is new to this worker: call again with its text. */
  run(task: Uint8Array, law?: string): Uint8Array | undefined {
    if (law !== undefined) learnLaw(law);
    const output = runTask(task);
    return output && transfer(output, [output.buffer]);
  },
};
