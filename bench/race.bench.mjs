// Plain simulation on one core, against single-precision NumPy and typed-array JavaScript.
// It needs a Python with NumPy, which PYTHON may name. WORKLOADS may name another list than race/workloads.json.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { analyse } from "concentration-lab";
import { ask } from "../scripts/shell.mjs";

const SECONDS = 0.4;
const PYTHON = process.env.PYTHON ?? "python3";
const inRace = (name) => fileURLToPath(new URL(`race/${name}`, import.meta.url));

function peer(program, script, workload) {
  // OpenBLAS gets one thread, and its own choice of kernels: an override would slow NumPy down.
  const env = {
    ...process.env,
    OPENBLAS_CORETYPE: undefined,
    OPENBLAS_L2_SIZE: undefined,
    OPENBLAS_NUM_THREADS: "1",
  };
  return JSON.parse(execFileSync(program, [inRace(script), ...workload, SECONDS].map(String), { env }));
}

/** The best rate of whole `analyse` calls, set-up included. Each has a new seed, so nothing is cached. */
export async function ours([dist, stat, n], numpy) {
  let [reps, rate, result] = [Math.ceil(numpy.rate * 0.05), 0];
  for (let seed = 1; seed <= 4; seed++) {
    const start = performance.now();
    result = await analyse({ dist, stat, n, reps, seed, method: "plain" }, { t: [numpy.sd], workers: 1 });
    rate = Math.max(rate, (result.reps / (performance.now() - start)) * 1000);
    reps = Math.ceil(rate * SECONDS);
  }
  return { rate, result };
}

/** The mean may come from a formula, so our simulated tail at one sd must also lie between NumPy's at 1.1 and 0.9. */
function agrees({ mean, reps, tail }, numpy) {
  const error = Math.hypot(mean.se, numpy.sd / Math.sqrt(numpy.reps));
  const noise = 2.5 / Math.sqrt(Math.min(numpy.reps, reps)) + mean.se / numpy.sd;
  const [{ p }, [least, most]] = [tail[0].empirical, numpy.tails];
  return Math.abs(mean.value - numpy.mean) < 6 * error && p > least - noise && p < most + noise;
}

/** Our rate and NumPy's on one workload, once the two are seen to agree. */
export async function againstNumpy(workload) {
  const numpy = peer(PYTHON, "numpy_peer.py", workload);
  const { rate, result } = await ours(workload, numpy);
  if (!agrees(result, numpy))
    throw new Error(`${workload.join(" ")}: our mean or tail disagrees with NumPy's`);
  return { rate, numpy };
}

export const numpyIsMissing =
  ask(PYTHON, "-c", "import numpy") === undefined && `not run: ${PYTHON} has no NumPy; set PYTHON`;

export const thousands = (rate) => (rate ? Number((rate / 1000).toFixed(1)) : "-");
const times = (ratio) => ({ "against the faster peer": Number(ratio.toFixed(2)) });

export default async function race() {
  if (numpyIsMissing) return [numpyIsMissing];
  const [rows, ratios] = [{}, []];
  for (const workload of JSON.parse(
    readFileSync(process.env.WORKLOADS ?? inRace("workloads.json"), "utf8"),
  )) {
    const [dist, stat, n] = workload;
    const name = `${stat} of ${dist}, n = ${n}`;
    const js = peer(process.execPath, "js_peer.mjs", workload);
    const { rate, numpy } = await againstNumpy(workload);
    ratios.push(rate / Math.max(numpy.rate, js.rate));
    rows[name] = {
      "NumPy, thousands a second": thousands(numpy.rate),
      JavaScript: thousands(js.rate),
      ours: thousands(rate),
      ...times(ratios.at(-1)),
    };
  }
  const logs = ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0);
  return {
    ...rows,
    least: times(Math.min(...ratios)),
    "geometric mean": times(Math.exp(logs / ratios.length)),
  };
}
