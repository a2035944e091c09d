// The wasm comes out of its packing byte for byte. The build checks that of its own; here are rarer instructions.
import assert from "node:assert/strict";
import { test } from "node:test";
import { importFromShell } from "../../scripts/lowering.mjs";
import { pack } from "../../scripts/packing.mjs";

const { unpack } = await importFromShell(["engine/packing/unpack.ts"]);

const number = (x) => (x < 128 ? [x] : [(x % 128) | 128, ...number(Math.floor(x / 128))]);
const sized = (bytes) => [...number(bytes.length), ...bytes];
/** Bytes that mean something else in the packed code. */
const DECOYS = [0xe0, 0xe1, 0xe2, 0xe3, 0x20, 0x28, 0x41, 0xfd];
const [DROP, ZERO] = [0x1a, [0x41, 0]];
const VECTOR = [0xfd, 12, ...DECOYS, ...DECOYS];

/** One memory, and functions of no arguments with 300 integer locals each. */
function moduleOf(bodies) {
  const functions = bodies.flatMap((body) => sized([1, ...number(300), 0x7f, ...body, 0x0b]));
  return Uint8Array.from([
    ...[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    ...[1, ...sized([1, 0x60, 0, 0])],
    ...[3, ...sized(sized(bodies.map(() => 0)))],
    ...[5, ...sized([1, 0, 1])],
    ...[10, ...sized([bodies.length, ...functions])],
    ...[0, ...sized([1, 0x61, ...DECOYS])],
  ]);
}

test("far locals, wide offsets, lanes and constants that look like code all come back", async () => {
  const offsets = [0, 4, 12, 8, 8, 224, 2 ** 31, 2 ** 32 - 1, 2 ** 32 - 17];
  const wasm = moduleOf([
    [],
    [299, 0, 299, 128, 0, 5].flatMap((local) => [0x20, ...number(local), 0x22, 7, 0x21, ...number(local)]),
    offsets.flatMap((at) => [...ZERO, 0x20, 1, 0x28, 2, ...number(at), 0x36, 0, ...number(at)]),
    offsets.flatMap((at) => [...ZERO, ...ZERO, 0xfd, 0, 4, ...number(at), 0xfd, 11, 3, ...number(at)]),
    [[0x7f], [0x20], [0xe0, 1], [0xe0, 0xe1, 0xe2, 0xe3, 0x78]].flatMap((bytes) => [0x41, ...bytes, DROP]),
    [0x44, ...DECOYS, 0xfc, 2, DROP, 0x43, ...DECOYS.slice(0, 4), DROP],
    [...ZERO, ...VECTOR, 0xfd, 84, 0, 0xe0, 1, 15, 0xfd, 21, 12, DROP],
    [...ZERO, 0xfd, 92, 2, 0xe0, 1, 0xfd, 0xe0, 1, DROP, ...ZERO, ...ZERO, ...ZERO, 0xfc, 10, 0, 0],
    [2, 0x40, ...ZERO, 0x0e, 0x20, ...Array(0x21).fill(0), 0x0b],
  ]);
  assert.ok(WebAssembly.validate(wasm));
  const { base64, lengths } = await pack(wasm, 0);
  assert.deepEqual(await unpack(base64, lengths), wasm);
});
