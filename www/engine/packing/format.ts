// What splitting and joining agree on. Like code differs mostly in its locals and offsets, so each is told by
// how it follows from those before it; where that is not one of a few usual ways, it goes to a stream of its own.

/** The lengths of the parts, in their order, and then of the whole wasm. The wasm's tail is the last part. */
export type Lengths = [head: number, steps: number, ranks: number, numbers: number, wasm: number];

export const [LOCAL_GET, LOCAL_TEE, I32_CONST] = [0x20, 0x22, 0x41];
const SIMD = 0xfd;

// Steps that wasm has no opcode for.
export const [END_OF_BODY, GET_FRAME, CONSTANT_APART] = [0xe0, 0xe1, 0xe2];
/** From here on: local.get, set and tee of the latest local, and then of the one before it. */
export const RECENT_LOCAL = 0xe3;
export const RECENT_RANKS = 2;

// Hints at an offset, above the three bits of its alignment. From `BY_STRIDE` on, they name a stride.
export const [OFFSET_APART, NO_OFFSET, BY_STRIDE] = [0, 1, 2];
export const STRIDES = [0, 4, 8, -4, -8, 16, -16];

/** What one function's code has done so far. */
export class Past {
  /** The first local that is teed, which nearly always points to the stack frame. */
  frame = -1;
  /** The last offset, other than 0, of a load and of a store. */
  offsets: [number, number] = [0, 0];
  /** The latest first. Those not yet listed follow in their own order. */
  readonly locals: number[] = [];

  /** The local of this rank, which becomes the latest. */
  use(rank: number, opcode: number): number {
    const { locals } = this;
    while (locals.length <= rank) locals.push(locals.length);
    const local = locals[rank] as number;
    for (let place = rank; place > 0; place--) locals[place] = locals[place - 1] as number;
    locals[0] = local;
    if (opcode === LOCAL_TEE && this.frame < 0) this.frame = local;
    return local;
  }
}

/** A place in some bytes, to read or write at. Numbers are in LEB128. */
export class Cursor {
  constructor(
    readonly bytes: Uint8Array,
    public at = 0,
  ) {}

  peek(): number {
    return this.bytes[this.at] as number;
  }

  byte(): number {
    return this.bytes[this.at++] as number;
  }

  put(byte: number): void {
    this.bytes[this.at++] = byte;
  }

  number(): number {
    for (let number = 0, shift = 0; ; shift += 7) {
      const byte = this.byte();
      number |= (byte & 0x7f) << shift;
      if (!(byte & 0x80)) return number >>> 0;
    }
  }

  putNumber(number: number): void {
    let rest = number;
    for (; rest > 0x7f; rest >>>= 7) this.put(rest | 0x80);
    this.put(rest);
  }

  copyBytes(count: number, to: Cursor): void {
    for (let left = count; left > 0; left--) to.put(this.byte());
  }

  copyNumbers(count: number, to: Cursor): void {
    for (let left = count; left > 0; ) {
      const byte = this.byte();
      to.put(byte);
      if (!(byte & 0x80)) left--;
    }
  }
}

/** A function begins with its runs of locals, each a count and a type. */
export function copyDeclarations(from: Cursor, to: Cursor): void {
  const runs = from.number();
  to.putNumber(runs);
  from.copyNumbers(2 * runs, to);
}

/** Copies the rest of the opcode of a load (0) or a store (1), and says which it is. */
export function copyAccess(opcode: number, from: Cursor, to: Cursor): 0 | 1 | undefined {
  if (opcode >= 0x28 && opcode <= 0x3e) return opcode < 0x36 ? 0 : 1;
  if (opcode !== SIMD || from.peek() > 11) return undefined;
  const operation = from.byte();
  to.put(operation);
  return operation < 11 ? 0 : 1;
}

/** How many numbers follow an opcode: blocks, branches, calls, globals, tables, integers and references. */
const NUMBERS = new Uint8Array(256);
for (const opcode of [2, 3, 4, 12, 13, 16, 35, 36, 37, 38, 63, 64, 65, 66, 0xd0, 0xd2]) NUMBERS[opcode] = 1;
for (const opcode of [17, 28]) NUMBERS[opcode] = 2;

/** Copies the operands of any other instruction of WebAssembly 2.0. */
export function copyOperands(opcode: number, from: Cursor, to: Cursor): void {
  if (opcode === 0x43 || opcode === 0x44) from.copyBytes(opcode === 0x43 ? 4 : 8, to);
  else if (opcode !== 0x0e && opcode < 0xfc) from.copyNumbers(NUMBERS[opcode] as number, to);
  else {
    const first = from.number();
    to.putNumber(first);
    // A table of branches; conversions and bulk memory; vector constants; lanes.
    if (opcode === 0x0e) from.copyNumbers(first + 1, to);
    else if (opcode !== SIMD) from.copyNumbers(first < 8 ? 0 : first < 15 && first % 2 === 0 ? 2 : 1, to);
    else if (first <= 13) from.copyBytes(16, to);
    else if (first >= 21 && first <= 34) from.copyBytes(1, to);
    else if (first >= 84 && first <= 93) from.copyNumbers(first < 92 ? 3 : 2, to);
  }
}
