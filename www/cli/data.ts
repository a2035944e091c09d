import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { runtime } from "../engine/node-runtime.js";
import { leftOutText, readColumn } from "../engine/table.js";
import { checkTableSize } from "../wasm/lab.js";
import { type Arguments, TABLE_FLAGS } from "./arguments.js";

const MOST_RUNS_LISTED = 100;

/** Puts `--data` and `--range` into the scenario, and returns what the reader should know of them. */
export async function applyData({ flags, scenario }: Arguments): Promise<string | undefined> {
  const { data, range } = flags;
  const [lo, hi, extra] = range?.split(",") ?? [];
  if (range !== undefined && (!lo || !hi || extra !== undefined)) {
    throw new Error(`--range ${range}: must be the least and the greatest possible value, as in 0,100`);
  }
  const stray = TABLE_FLAGS.find((flag) => flag in flags);
  if (data === undefined && stray) throw new Error(`--${stray} needs --data FILE`);
  if (data !== undefined && "dist" in scenario) throw new Error("give --data or --dist, not both");
  const column = data === undefined ? undefined : await read(data, flags);

  // A piece of an expression is set after the expression.
  const given = { ...scenario };
  for (const key of Object.keys(given)) delete scenario[key];
  Object.assign(scenario, column && { dist: column.dist }, given, range && { "dist.lo": lo, "dist.hi": hi });
  if (!column) return undefined;
  const isDeclared = "dist.lo" in scenario || "dist.hi" in scenario;
  const which = isDeclared ? "the declared range" : "the observed range; --range LO,HI declares a wider one";
  const summary = `"${column.name}": ${column.summary} The bounds use ${which}.`;
  return [
    summary,
    ...column.leftOut.map((group) => `  left out ${leftOutText(group, MOST_RUNS_LISTED)}`),
  ].join("\n");
}

async function read(file: string, flags: Arguments["flags"]) {
  await runtime();
  const options = Object.fromEntries(TABLE_FLAGS.map((flag) => [flag, flags[flag]]));
  const spell = (key: string, value: string) =>
    `--${key} ${/^\w+$/.test(value) ? value : JSON.stringify(value)}`;
  try {
    return readColumn(await bytesOf(file), { ...options, missing: flags.missing?.split(",") }, spell);
  } catch (error) {
    throw new Error(`--data ${file}: ${(error as Error).message}`);
  }
}

/** A pipe has no size, so it is measured as it comes. */
async function bytesOf(file: string): Promise<Uint8Array> {
  if (file !== "-") checkTableSize((await stat(file)).size);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of file === "-"
    ? process.stdin
    : createReadStream(file, { highWaterMark: 2 ** 22 })) {
    size += chunk.length;
    checkTableSize(size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
