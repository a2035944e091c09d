// Every distribution and statistic, with arguments that nothing was tuned to.
export const words = (text) => text.split(/\s+/);

const BOUNDED =
  words(`uniform(-2,7) bernoulli(0.13) rademacher die(11) binomial(30,0.2) beta(0.7,3.1) triangular(0,0.3,2)
  truncated-normal(0,2,-1,3) discrete(0:3,0.7:2,5:1) mixture(3:beta(2,6),1:uniform(0.5,1)) data(penguins)`);
const UNBOUNDED = words(`normal(3,2) poisson(40) exponential(3) gamma(0.6,2) laplace lognormal(0,1.5)
  student-t(2.5) pareto(1.7) cauchy`);
const OF_ANY_DATA = words(`mean u-gini u-variance u-wilcoxon u-range3 v-gini v-variance v-wilcoxon
  smooth-trimmed-mean(0.15,0.1) smooth-median(0.3) smooth-quantile(0.8,0.1) trimmed-mean(0.2) winsorised-mean(0.07)
  median worst-of(7) median-of-means(7) custom(mean(abs(x))/max(1+x^2))`);
const OF_BOUNDED_DATA =
  words(`gibbs-free-energy(7,50) gibbs-mean(3) gibbs-risk(2,20,squared) gibbs-kl(4,loss=threshold)
  ridge-gap(0.3)`);

/** Kendall's τ ignores the distribution. */
export const KENDALL = { dist: "normal", stat: "u-kendall(0.3)" };
export const TYPED = "u-kernel(min(x,y),-9,9)";
export const SIZES = [10, 1000, 100_000];

const cross = (dists, stats) => dists.flatMap((dist) => stats.map((stat) => ({ dist, stat })));
const DISTS = [...BOUNDED, ...UNBOUNDED];

/** Those whose cost is linear in n. */
export const LINEAR = [...cross(DISTS, OF_ANY_DATA), ...cross(BOUNDED, OF_BOUNDED_DATA)];

/** One replication of a typed kernel at the largest size is past the limit of half a second. */
export const pairsAt = (n) => [...LINEAR, KENDALL, ...(n <= 1000 ? cross(DISTS, [TYPED]) : [])];

/** The median and the largest of [time, name] pairs, with the largest's name. */
export function summary(found, digits = 0) {
  const sorted = found.toSorted((a, b) => a[0] - b[0]);
  const [[median], [worst, which]] = [sorted[sorted.length >> 1], sorted.at(-1)];
  return { count: found.length, median: median.toFixed(digits), worst: worst.toFixed(digits), which };
}
