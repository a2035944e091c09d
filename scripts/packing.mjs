// The wasm as a script carries it. www/engine/unpacking.ts undoes this.
import { readFileSync } from "node:fs";

const CODE_SECTION = 10;
/** local.get, local.set and local.tee. */
const namesALocal = (byte) => byte >= 0x20 && byte <= 0x22;

export async function pack(wasm, preset) {
  const codeEnd = endOfCode(wasm);
  return { base64: (await xz(withLocalsApart(wasm, codeEnd), preset)).toString("base64"), codeEnd };
}

function endOfCode(wasm) {
  for (let at = 8; at < wasm.length; ) {
    const section = wasm[at++];
    let size = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      size |= (wasm[at] & 0x7f) << shift;
      more = wasm[at++] >= 0x80;
    }
    at += size;
    if (section === CODE_SECTION) return at;
  }
  throw new Error("the wasm has no code");
}

/**
 * Like instructions differ mostly in the numbers of their locals, so xz does 4% better with those moved to the end.
 * A byte that only looks like such an instruction is treated as one, here and in unpacking alike.
 */
function withLocalsApart(wasm, codeEnd) {
  const parted = new Uint8Array(wasm.length);
  for (let at = 0, front = 0, back = wasm.length; at < wasm.length; ) {
    const byte = wasm[at++];
    parted[front++] = byte;
    if (at < codeEnd && namesALocal(byte)) parted[--back] = wasm[at++];
  }
  return parted;
}

/** A quarter smaller than gzip, which browsers could unpack by themselves. */
async function xz(bytes, preset) {
  const { initModule, xzAsync } = await import("node-liblzma/wasm");
  const { default: start } = await import("node-liblzma/wasm/liblzma.js");
  // The library would fetch its own wasm, which Node cannot do from a file.
  const wasmBinary = readFileSync("node_modules/node-liblzma/lib/wasm/liblzma.wasm");
  await initModule(() => start({ wasmBinary }));
  return Buffer.from(await xzAsync(bytes, { preset }));
}
