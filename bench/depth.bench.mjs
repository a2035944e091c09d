// How deep the simulated tail goes with the default settings on two workers, and how long that takes.
import { analyse } from "concentration-lab";

const FAMILIES = [
  ["uniform", "u-gini", "upper"],
  ["beta(2,5)", "mean", "upper"],
  ["exponential", "mean", "both"],
  ["die(6)", "mean", "lower"],
  ["beta(2,5)", "u-variance", "upper"],
  ["normal", "u-variance", "lower"],
  ["uniform", "u-gini", "lower"],
  ["beta(2,5)", "u-wilcoxon", "upper"],
  ["normal", "u-kendall(0.5)", "upper"],
  ["beta(2,5)", "smooth-trimmed-mean", "upper"],
  ["beta(2,5)", "trimmed-mean", "lower"],
  ["beta(2,5)", "median", "upper"],
  ["beta(2,5)", "gibbs-free-energy(5)", "upper"],
  ["uniform", "gibbs-free-energy(1,loss=threshold)", "lower"],
  ["beta(2,5)", "gibbs-kl(2)", "upper"],
  ["uniform", "ridge-gap", "upper"],
  ["uniform", "worst-of(10)", "both"],
  ["lognormal", "mean", "upper"],
];

export default async function depth() {
  await analyse({ n: 10 }, { workers: 2 });
  const rows = {};
  for (const [dist, stat, side] of FAMILIES) {
    const row = {};
    for (const n of [100, 1000]) {
      const start = performance.now();
      const { tail } = await analyse({ dist, stat, side, n }, { workers: 2 });
      row[`seconds, n = ${n}`] = Number(((performance.now() - start) / 1000).toFixed(2));
      row[`depth, n = ${n}`] = Math.min(...tail.map(({ empirical }) => empirical?.p || 1)).toExponential(0);
    }
    rows[`${stat} of ${dist}, ${side}`] = row;
  }
  return rows;
}
