// Plain simulation on one worker, timed over whole calls of `analyse`.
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

export default async function throughput() {
  const rows = {};
  for (const [dist, stat, n] of WORKLOADS) {
    let best = 0;
    for (let seed = 1; seed <= 4; seed++) {
      const reps = Math.max(10_000, Math.ceil(best * SECONDS));
      const start = performance.now();
      await analyse({ dist, stat, n, reps, seed, method: "plain" }, { t: [0.01], workers: 1 });
      best = Math.max(best, (1000 * reps) / (performance.now() - start));
    }
    rows[`${stat} of ${dist}, n = ${n}`] = { "thousand replications a second": Math.round(best / 1000) };
  }
  return rows;
}
