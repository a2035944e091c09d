// The best of the bounds that a picture opens on, over the truth, for every pair in the two menus.
// It measures no time.
import { analyse } from "concentration-lab";
import { summary, words } from "./catalogue.mjs";

const QUESTION = { n: 1000, delta: 0.01, side: "upper", method: "plain" };
const GOAL = 3.5;

// As the menus give them.
const BOUNDED =
  words(`uniform bernoulli rademacher die binomial beta triangular truncated-normal discrete(-1:2,0:5,4:1)
  mixture(19:beta(2,20),1:uniform(0.8,1)) data(penguins) data(nile) data(doctor-visits)`);
const ALL = [
  ...BOUNDED,
  ...words("normal poisson exponential gamma laplace lognormal student-t pareto cauchy"),
];
const CLASSES = {
  means: [ALL, ["mean"]],
  "U-statistics": [
    ALL,
    words("u-gini u-variance u-wilcoxon u-kendall u-range3 u-max u-kernel(abs(x-y)^0.5,0,1)"),
  ],
  "L-statistics": [
    ALL,
    words("smooth-trimmed-mean smooth-median smooth-quantile(0.75,0.15) trimmed-mean winsorised-mean median"),
  ],
  "V-statistics": [ALL, words("v-gini v-variance v-wilcoxon v-max")],
  Gibbs: [BOUNDED, words("gibbs-free-energy(1,loss=threshold) gibbs-mean gibbs-risk gibbs-kl")],
  ridge: [BOUNDED, ["ridge-gap"]],
};

async function measure(dist, stat) {
  const { scenario, bounds, radius, mean } = await analyse(
    { ...QUESTION, dist, stat, reps: stat.includes("kernel") ? 1000 : 5000 },
    { t: [0] },
  );
  const usual = scenario.bounds.split(",").filter((id) => bounds[id]?.applies);
  const [best] = usual.toSorted((a, b) => bounds[a].radius - bounds[b].radius);
  const truth = radius.exact ?? radius.empirical;
  if (mean === null) return { why: "no mean" };
  if (truth === null) return { why: "truth unresolved" };
  // A radius within rounding of 0 is that of an f that is constant but for a chance under δ.
  if (truth <= 1e-9 * Math.max(1, Math.abs(mean.value))) return { why: "constant" };
  return best
    ? { ratio: bounds[best].radius / truth, best }
    : { ratio: Number.POSITIVE_INFINITY, best: "none" };
}

export default async function tightness() {
  const rows = {};
  for (const [name, [dists, stats]] of Object.entries(CLASSES)) {
    const [table, found] = [{}, []];
    for (const dist of dists) {
      const row = {};
      for (const stat of stats) {
        const { why, ratio, best } = await measure(dist, stat);
        row[stat] = why ?? `${ratio.toPrecision(3)} ${best}`;
        if (!why) found.push([ratio, `${stat} of ${dist}`]);
      }
      table[dist.slice(0, 19)] = row;
    }
    console.table(table);
    const { count, median, worst, which } = summary(found, 1);
    const within = found.filter(([ratio]) => ratio <= GOAL).length;
    const pairs = dists.length * stats.length;
    rows[name] = { pairs, "with a ratio": count, [`within ${GOAL}×`]: within, median, worst, which };
  }
  return rows;
}
