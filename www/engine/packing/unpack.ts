// Undoes scripts/packing.mjs.
import { XzReadableStream } from "xz-decompress";
import type { Lengths } from "./format.js";
import { join } from "./join.js";

export async function unpack(base64: string, lengths: Lengths): Promise<Uint8Array<ArrayBuffer>> {
  const packed = new ReadableStream({
    start(stream) {
      stream.enqueue(bytesOf(atob(base64)));
      stream.close();
    },
  });
  return join(new Uint8Array(await new Response(new XzReadableStream(packed)).arrayBuffer()), lengths);
}

function bytesOf(binary: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
