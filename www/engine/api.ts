import { evaluate, Lab } from "../wasm/lab.js";
import { descriptionOf, resultOf } from "./answers.js";
import { finish } from "./finish.js";
import type { Runtime } from "./runtime.js";
import type { Api, Options, Scenario } from "./types.js";

export function createApi(load: () => Promise<Runtime>): Api {
  async function answer<T>(
    scenario: Scenario | string,
    options: (lab: Lab) => Options,
    demand: (lab: Lab) => void,
    read: (lab: Lab) => T,
  ): Promise<T> {
    const runtime = await load();
    const lab = new Lab();
    try {
      open(lab, scenario);
      await finish(runtime, lab, () => demand(lab), options(lab));
      return read(lab);
    } finally {
      lab.free();
    }
  }

  const view = <T>(scenario: Scenario | string, options: Options, read: (lab: Lab) => T) =>
    answer(
      scenario,
      () => options,
      (lab) => lab.refresh(),
      read,
    );

  return {
    async analyse(scenario = {}, { t, onProgress, ...options } = {}) {
      const grid = t === undefined ? undefined : numbers("t", t);
      const result = await answer(
        scenario,
        (lab) => ({
          ...options,
          onProgress: onProgress && ((done) => onProgress(resultOf(lab, grid), done)),
        }),
        (lab) => lab.demandReport(grid),
        (lab) => resultOf(lab, grid),
      );
      onProgress?.(result, 1);
      return result;
    },

    async evaluate(stat, sample) {
      await load();
      const rows = list("sample", sample).map((row) => (isList(row) ? Array.from(row) : [row]));
      const widths = Uint32Array.from(rows, (row) => row.length);
      return evaluate(String(stat), numbers("sample", rows.flat()), widths);
    },

    simulate: (scenario = {}, options = {}) =>
      answer(
        scenario,
        () => options,
        (lab) => lab.demandValues(),
        (lab) => lab.values(),
      ),

    async figure(scenario = {}, { theme = "light", ...options } = {}) {
      if (theme !== "light" && theme !== "dark") throw new Error(`theme=${theme}: must be light or dark`);
      return view(scenario, options, (lab) => lab.svg(theme === "dark"));
    },

    describe: (scenario = {}, options = {}) => view(scenario, options, descriptionOf),
  };
}

function open(lab: Lab, scenario: Scenario | string): void {
  if (typeof scenario === "string") {
    lab.open(scenario);
  } else if (typeof scenario === "object" && scenario !== null && !Array.isArray(scenario)) {
    const text = (value: unknown) =>
      typeof value === "boolean" ? (value ? "on" : "off") : String(value ?? "");
    lab.change(Object.keys(scenario), Object.values(scenario).map(text));
  } else {
    throw new Error(`scenario=${scenario}: must be an object of keys, or a link`);
  }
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
