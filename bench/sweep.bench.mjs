// A whole sweep over n against plain simulation at its largest n alone, on one worker.
import { analyse, describe } from "concentration-lab";

const REPS = 20_000;

async function timed(work) {
  const start = performance.now();
  return [await work(), Math.round(performance.now() - start)];
}

export default async function sweep() {
  const rows = {};
  for (const stat of ["mean", "u-gini", "smooth-trimmed-mean"]) {
    const scenario = { dist: "laplace", stat, n: 10, reps: REPS, method: "plain" };
    await analyse(scenario, { workers: 1 });
    const [{ plotted }, whole] = await timed(() => describe({ ...scenario, view: "normal" }, { workers: 1 }));
    const n = plotted.find(({ series }) => series === "Measured").rows.at(-1)[0];
    const [, alone] = await timed(() => analyse({ ...scenario, n }, { t: [0.01], workers: 1 }));
    rows[stat] = {
      "largest n": n,
      "sweep, ms": whole,
      "that n alone, ms": alone,
      ratio: +(whole / alone).toFixed(1),
    };
  }
  return rows;
}
