// The wasm as a script carries it. www/engine/packing/unpack.ts undoes this.
import { readFileSync } from "node:fs";
import { importFromShell } from "./lowering.mjs";

const { split, join } = await importFromShell(["engine/packing/split.ts", "engine/packing/join.ts"]);

export async function pack(wasm, preset) {
  const { parts, lengths } = split(wasm);
  const whole = Buffer.concat(parts);
  if (Buffer.compare(join(whole, lengths), wasm) !== 0)
    throw new Error("the wasm has an instruction that www/engine/packing/format.ts does not know");
  return { base64: (await xz(whole, preset)).toString("base64"), lengths };
}

/** A quarter smaller than gzip, which browsers could unpack by themselves. */
async function xz(bytes, preset) {
  const { initModule, xzAsync, LZMA_CHECK_NONE } = await import("node-liblzma/wasm");
  const { default: start } = await import("node-liblzma/wasm/liblzma.js");
  // The library would fetch its own wasm, which Node cannot do from a file.
  const wasmBinary = readFileSync("node_modules/node-liblzma/lib/wasm/liblzma.wasm");
  await initModule(() => start({ wasmBinary }));
  return Buffer.from(await xzAsync(bytes, { preset, check: LZMA_CHECK_NONE }));
}
