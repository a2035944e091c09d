// Plain simulation on one worker and on two, timed over whole calls of `analyse`.
import { analyse } from "concentration-lab";

const WORKLOADS = [
  ["uniform", "mean", 100],
  ["beta(2,5)", "mean", 1000],
  ["bernoulli(0.05)", "mean", 1000],
  ["normal", "u-variance", 100],
  ["uniform", "u-gini", 1000],
  ["normal", "u-kendall(0.5)", 100],
  ["student-t(3)", "trimmed-mean(0.1)", 200],
  ["normal", "median", 101],
  ["beta(2,5)", "gibbs-free-energy(5)", 200],
];
const SECONDS = 0.4;

async function rate(scenario, workers) {
  let best = 0;
  for (let seed = 1; seed <= 4; seed++) {
    const reps = Math.max(10_000, Math.ceil(best * SECONDS));
    const start = performance.now();
    await analyse({ ...scenario, reps, seed, method: "plain" }, { t: [0.01], workers });
    best = Math.max(best, (1000 * reps) / (performance.now() - start));
  }
  return best;
}

export default async function throughput() {
  const rows = {};
  for (const [dist, stat, n] of WORKLOADS) {
    const [one, two] = [await rate({ dist, stat, n }, 1), await rate({ dist, stat, n }, 2)];
    rows[`${stat} of ${dist}, n = ${n}`] = {
      "thousand replications a second": Math.round(one / 1000),
      "gain from a second worker": Number((two / one).toFixed(2)),
    };
  }
  return rows;
}
