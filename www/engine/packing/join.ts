// Undoes split.ts.
import * as format from "./format.js";
import { Cursor, type Lengths, Past } from "./format.js";

export function join(parts: Uint8Array, lengths: Lengths): Uint8Array<ArrayBuffer> {
  const [head, stepBytes, rankBytes, numberBytes, size] = lengths;
  const steps = new Cursor(parts, head);
  const ranks = new Cursor(parts, steps.at + stepBytes);
  const numbers = new Cursor(parts, ranks.at + rankBytes);
  const tail = parts.subarray(numbers.at + numberBytes);
  const wasm = new Uint8Array(size);
  const [to, body] = [new Cursor(wasm, head), new Cursor(new Uint8Array(size))];
  wasm.set(parts.subarray(0, head));
  while (steps.at < head + stepBytes) {
    body.at = 0;
    joinBody(body, steps, ranks, numbers);
    to.putNumber(body.at);
    wasm.set(body.bytes.subarray(0, body.at), to.at);
    to.at += body.at;
  }
  wasm.set(tail, to.at);
  return wasm;
}

function joinBody(to: Cursor, steps: Cursor, ranks: Cursor, numbers: Cursor): void {
  const past = new Past();
  format.copyDeclarations(steps, to);
  for (let step = steps.byte(); step !== format.END_OF_BODY; step = steps.byte()) {
    const recent = step - format.RECENT_LOCAL;
    const isRecent = recent >= 0 && recent < 3 * format.RECENT_RANKS;
    if (isRecent || (step >= format.LOCAL_GET && step <= format.LOCAL_TEE)) {
      const opcode = isRecent ? format.LOCAL_GET + (recent % 3) : step;
      to.put(opcode);
      to.putNumber(past.use(isRecent ? (recent / 3) | 0 : ranks.number(), opcode));
    } else if (step === format.GET_FRAME) {
      to.put(format.LOCAL_GET);
      to.putNumber(past.frame);
    } else if (step === format.CONSTANT_APART) {
      to.put(format.I32_CONST);
      numbers.copyNumbers(1, to);
    } else {
      if (step === undefined) throw new Error("the packed wasm ends too soon");
      to.put(step);
      const access = format.copyAccess(step, steps, to);
      if (access === undefined) format.copyOperands(step, steps, to);
      else {
        to.put(steps.peek() & 7);
        to.putNumber(offset(access, steps.byte() >> 3, past, numbers));
      }
    }
  }
}

function offset(access: 0 | 1, hint: number, { offsets }: Past, numbers: Cursor): number {
  if (hint === format.NO_OFFSET) return 0;
  if (hint === format.OFFSET_APART) offsets[access] = numbers.number();
  else offsets[access] += format.STRIDES[hint - format.BY_STRIDE] as number;
  return offsets[access];
}
