// A wasm as streams that xz packs better. Only the build runs this.
import * as format from "./format.js";
import { Cursor, type Lengths, Past } from "./format.js";

const CODE_SECTION = 10;
/** Smaller constants belong to the idiom around them. Larger ones are addresses, and seldom recur. */
const [LEAST_APART, MOST_APART] = [9, 1 << 20];

export function split(wasm: Uint8Array): { parts: Uint8Array[]; lengths: Lengths } {
  const from = new Cursor(wasm, 8);
  while (from.byte() !== CODE_SECTION) {
    if (from.at >= wasm.length) throw new Error("the wasm has no code");
    const size = from.number();
    from.at += size;
  }
  from.number();
  const [functions, head] = [from.number(), from.at];
  const stream = () => new Cursor(new Uint8Array(wasm.length));
  const [steps, ranks, numbers] = [stream(), stream(), stream()];
  for (let left = functions; left > 0; left--) splitBody(from, steps, ranks, numbers);
  const streams = [steps, ranks, numbers].map(({ bytes, at }) => bytes.subarray(0, at));
  return {
    parts: [wasm.subarray(0, head), ...streams, wasm.subarray(from.at)],
    lengths: [head, steps.at, ranks.at, numbers.at, wasm.length],
  };
}

function splitBody(from: Cursor, steps: Cursor, ranks: Cursor, numbers: Cursor): void {
  const [end, past] = [from.number() + from.at, new Past()];
  format.copyDeclarations(from, steps);
  while (from.at < end) {
    const opcode = from.byte();
    if (opcode >= format.LOCAL_GET && opcode <= format.LOCAL_TEE) {
      steps.put(localStep(opcode, from.number(), past, ranks));
    } else if (opcode === format.I32_CONST && goesApart(new Cursor(from.bytes, from.at).number())) {
      steps.put(format.CONSTANT_APART);
      from.copyNumbers(1, numbers);
    } else {
      steps.put(opcode);
      const access = format.copyAccess(opcode, from, steps);
      if (access === undefined) format.copyOperands(opcode, from, steps);
      else steps.put(from.byte() | (offsetHint(access, from.number(), past, numbers) << 3));
    }
  }
  steps.put(format.END_OF_BODY);
}

const goesApart = (constant: number) => constant >= LEAST_APART && constant < MOST_APART;

function localStep(opcode: number, local: number, past: Past, ranks: Cursor): number {
  if (opcode === format.LOCAL_GET && local === past.frame) return format.GET_FRAME;
  const rank = local < past.locals.length ? past.locals.indexOf(local) : local;
  past.use(rank, opcode);
  if (rank < format.RECENT_RANKS) return format.RECENT_LOCAL + 3 * rank + (opcode - format.LOCAL_GET);
  ranks.putNumber(rank);
  return opcode;
}

function offsetHint(access: 0 | 1, offset: number, { offsets }: Past, numbers: Cursor): number {
  if (offset === 0) return format.NO_OFFSET;
  const stride = format.STRIDES.indexOf(offset - offsets[access]);
  offsets[access] = offset;
  if (stride >= 0) return format.BY_STRIDE + stride;
  numbers.putNumber(offset);
  return format.OFFSET_APART;
}
