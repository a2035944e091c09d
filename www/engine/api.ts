import { checkFigure, evaluate, type Lab } from "../wasm/lab.js";
import { descriptionOf, resultOf } from "./answers.js";
import { finish, type Request } from "./finish.js";
import type { Runtime } from "./runtime.js";
import { readGiven } from "./table.js";
import { guarded } from "./traps.js";
import type { Api, Options, Scenario } from "./types.js";

export function createApi(load: () => Promise<Runtime>): Api {
  async function answer<T>(
    scenario: Scenario | string,
    { onProgress, ...options }: Options,
    request: Omit<Request<T>, "open">,
  ): Promise<T> {
    const open = opener(scenario);
    const report = onProgress && ((fraction: number) => onProgress(fraction));
    return finish(await load(), { open, onProgress: report, ...request }, options);
  }

  const view = <T>(scenario: Scenario | string, options: Options, read: (lab: Lab) => T) =>
    answer(scenario, options, { demand: (lab) => lab.refresh(), read });

  return {
    async analyse(scenario = {}, { t, onProgress, ...options } = {}) {
      const grid = t === undefined ? undefined : numbers("t", t);
      const result = await answer(scenario, options, {
        demand: (lab) => lab.demandReport(grid),
        read: (lab) => resultOf(lab, grid),
        onProgress: onProgress && ((fraction, lab) => onProgress(resultOf(lab, grid), fraction)),
      });
      onProgress?.(result, 1);
      return result;
    },

    async evaluate(stat, sample) {
      await load();
      const rows = list("sample", sample).map((row) => (isList(row) ? Array.from(row) : [row]));
      const widths = Uint32Array.from(rows, (row) => row.length);
      const [name, values] = [String(stat), numbers("sample", rows.flat())];
      return guarded(() => evaluate(name, values, widths));
    },

    async readTable(file, options = {}) {
      await load();
      return guarded(() => readGiven(file, options));
    },

    simulate: (scenario = {}, options = {}) =>
      answer(scenario, options, { demand: (lab) => lab.demandValues(), read: (lab) => lab.values() }),

    async figure(scenario = {}, { format, width, height, panel, sentence, caption, theme, ...options } = {}) {
      const layout = columns({ format, width, height, panel, sentence, caption, theme });
      await load();
      guarded(() => checkFigure(...layout));
      return view(scenario, options, (lab) => lab.figure(...layout));
    },

    describe: (scenario = {}, options = {}) => view(scenario, options, descriptionOf),
  };
}

function opener(scenario: Scenario | string): (lab: Lab) => void {
  if (typeof scenario === "string") return (lab) => lab.open(scenario);
  if (typeof scenario !== "object" || scenario === null || Array.isArray(scenario))
    throw new Error(`scenario=${scenario}: must be an object of keys, or a link`);
  const changes = columns(scenario);
  return (lab) => lab.change(...changes);
}

/** The names, and the values as they would be typed. */
function columns(given: object): [string[], string[]] {
  const text = (value: unknown) =>
    typeof value === "boolean" ? (value ? "on" : "off") : String(value ?? "");
  return [Object.keys(given), Object.values(given).map(text)];
}

const isList = (value: unknown): value is ArrayLike<unknown> =>
  typeof value === "object" && value !== null && "length" in value;

function list(name: string, value: unknown): unknown[] {
  if (!isList(value)) throw new Error(`${name}=${value}: must be an array`);
  return Array.from(value);
}

/** Checked here because a Float64Array would quietly turn null and "" into 0. */
function numbers(name: string, value: unknown): Float64Array {
  return Float64Array.from(list(name, value), (item) => {
    if (typeof item !== "number")
      throw new Error(`${name} holds ${JSON.stringify(item)}: must hold only numbers`);
    return item;
  });
}
