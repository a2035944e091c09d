// Undoes scripts/packing.mjs.
import { XzReadableStream } from "xz-decompress";

export async function unpack(base64: string, codeEnd: number): Promise<Uint8Array<ArrayBuffer>> {
  const parted = new XzReadableStream(new Blob([bytesOf(atob(base64))]).stream());
  return withLocalsInPlace(new Uint8Array(await new Response(parted).arrayBuffer()), codeEnd);
}

function bytesOf(binary: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

function withLocalsInPlace(parted: Uint8Array, codeEnd: number): Uint8Array<ArrayBuffer> {
  const wasm = new Uint8Array(parted.length);
  let [at, front, back] = [0, 0, parted.length];
  while (at < codeEnd) {
    const byte = parted[front++] as number;
    wasm[at++] = byte;
    if (byte >= 0x20 && byte <= 0x22 && at < codeEnd) wasm[at++] = parted[--back] as number;
  }
  wasm.set(parted.subarray(front, back), at);
  return wasm;
}
