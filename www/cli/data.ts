import { readFile, stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { runtime } from "../engine/node-runtime.js";
import { checkTableSize, readTable } from "../wasm/lab.js";
import type { Arguments } from "./arguments.js";

/** Puts `--data` and `--range` into the scenario, and returns what the reader should know of them. */
export async function applyData({ flags, scenario }: Arguments): Promise<string | undefined> {
  const { data, column, decimal, range } = flags;
  const [lo, hi, extra] = range?.split(",") ?? [];
  if (range !== undefined && (!lo || !hi || extra !== undefined)) {
    throw new Error(`--range ${range}: must be the least and the greatest possible value, as in 0,100`);
  }
  if (data === undefined && (column ?? decimal) !== undefined) {
    throw new Error("--column and --decimal need --data FILE");
  }
  if (data !== undefined && "dist" in scenario) throw new Error("give --data or --dist, not both");
  const reading = data === undefined ? undefined : await read(data, column, decimal);

  // A piece of an expression is set after the expression.
  const given = { ...scenario };
  for (const key of Object.keys(given)) delete scenario[key];
  Object.assign(
    scenario,
    reading && { dist: reading.dist },
    given,
    range && { "dist.lo": lo, "dist.hi": hi },
  );
  if (!reading) return undefined;
  const isDeclared = "dist.lo" in scenario || "dist.hi" in scenario;
  const which = isDeclared ? "the declared range" : "the observed range; --range LO,HI declares a wider one";
  return `"${reading.name}": ${reading.summary} The bounds use ${which}.`;
}

async function read(file: string, column: string | undefined, decimal: string | undefined) {
  await runtime();
  try {
    if (file !== "-") checkTableSize((await stat(file)).size);
    const bytes = file === "-" ? await buffer(process.stdin) : await readFile(file);
    const reading = readTable(bytes, column, undefined, decimal);
    if (reading.error) throw new Error(reading.error + (reading.doubtful ? " (--decimal point|comma)" : ""));
    return reading;
  } catch (error) {
    throw new Error(`--data ${file}: ${(error as Error).message}`);
  }
}
