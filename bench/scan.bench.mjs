// Every distribution against every kind of statistic: nanoseconds an observation, on one worker, set-up included.
import { analyse } from "concentration-lab";

const DISTS =
  `uniform(-2,7) bernoulli(0.13) rademacher die(11) binomial(30,0.2) beta(0.7,3.1) triangular(0,0.3,2)
  truncated-normal(0,2,-1,3) discrete(0:3,0.7:2,5:1) mixture(3:beta(2,6),1:uniform(0.5,1)) data(penguins) normal(3,2)
  poisson(40) exponential(3) gamma(0.6,2) laplace lognormal(0,1.5) student-t(2.5) pareto(1.7) cauchy`.split(
    /\s+/,
  );
const STATS =
  `mean u-gini v-variance u-wilcoxon smooth-quantile(0.8,0.1) winsorised-mean(0.07) median gibbs-mean(3)
  gibbs-risk(2,20,squared) gibbs-kl(4,loss=threshold) ridge-gap(0.3)`.split(/\s+/);

async function time(scenario) {
  const start = performance.now();
  await analyse({ ...scenario, method: "plain" }, { t: [0.01], workers: 1 });
  return performance.now() - start;
}

export default async function scan() {
  const rows = {};
  for (const [n, reps] of [
    [10, 1e5],
    [1000, 1e4],
    [100_000, 200],
  ]) {
    const found = [];
    for (const dist of DISTS) {
      for (const stat of STATS) {
        const refused = (error) => {
          if (!error.message.includes("needs a bounded dist")) throw error;
        };
        const milliseconds = await time({ dist, stat, n, reps }).catch(refused);
        if (milliseconds) found.push([(1e6 * milliseconds) / (n * reps), `${stat} of ${dist}`]);
      }
    }
    found.sort((a, b) => a[0] - b[0]);
    const [[median], [worst, name]] = [found[found.length >> 1], found.at(-1)];
    rows[`n = ${n}`] = {
      pairs: found.length,
      median: median.toFixed(1),
      worst: worst.toFixed(1),
      "worst pair": name,
    };
  }
  return rows;
}
