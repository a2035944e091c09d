// Every distribution against every statistic: nanoseconds an observation, on one worker, set-up included.
import { analyse } from "concentration-lab";
import { KENDALL, LINEAR, SIZES, summary, TYPED } from "./catalogue.mjs";

/** Nanoseconds a replication, in a call that draws about `observations`. */
async function time({ dist, stat }, n, observations) {
  const reps = Math.ceil(observations / n);
  const start = performance.now();
  await analyse({ dist, stat, n, reps, method: "plain" }, { t: [0.01], workers: 1 });
  return (1e6 * (performance.now() - start)) / reps;
}

export default async function scan() {
  const rows = {};
  for (const n of SIZES) {
    const found = [];
    for (const pair of LINEAR) {
      const each = await time(pair, n, n < 1000 ? 2e6 : 2e7);
      const columns = Number(pair.stat.match(/worst-of\((\d+)/)?.[1] ?? 1);
      found.push([each / n / columns, `${pair.stat} of ${pair.dist}`]);
    }
    rows[`n = ${n}`] = summary(found, 1);
  }
  for (const n of SIZES) {
    const each = await time(KENDALL, n, 4e7);
    rows[`Kendall, n = ${n}, over n log₂ n`] = { median: (each / n / Math.log2(n)).toFixed(2) };
  }
  for (const n of [10, 1000, 10_000]) {
    const each = await time({ dist: "beta(0.7,3.1)", stat: TYPED }, n, Math.min(1e7, 4e9 / n));
    rows[`typed kernel, n = ${n}, over n²`] = { median: (each / n ** 2).toFixed(2) };
  }
  return rows;
}
