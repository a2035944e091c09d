// Typed statistics against a built-in one of like work (the goal is within 3×), and they, the median of means and
// the expected maximum against NumPy (the goal is 3× faster). One core; NumPy is found as for the race.
import { againstNumpy, numpyIsMissing, ours, thousands } from "./race.bench.mjs";

const NORM = "custom(sqrt(sum(x^2)))";
const RATIO = "custom(sum(x^2)/sum(x))";
const WORKLOADS = [
  ["normal", "custom(max(x))", 100, "median"],
  ["normal", "custom(max(abs(x)))", 1000, "mean"],
  ["uniform", NORM, 100, "u-variance"],
  ["normal", NORM, 1000, "u-variance"],
  ["uniform", RATIO, 1000, "u-variance"],
  ["exponential", RATIO, 20, "u-variance"],
  ["uniform", "median-of-means(11)", 1000],
  ["student-t(3)", "median-of-means(11)", 110],
  ["lognormal", "median-of-means(31)", 10_000],
  ["uniform", "u-max(3)", 100],
  ["exponential", "u-max(3)", 1000],
];

const twoPlaces = (ratio) => Number(ratio.toFixed(2));

export default async function statistics() {
  if (numpyIsMissing) return [numpyIsMissing];
  const rows = {};
  for (const [dist, stat, n, builtIn] of WORKLOADS) {
    const { rate, numpy } = await againstNumpy([dist, stat, n]);
    const like = builtIn && (await ours([dist, builtIn, n], numpy));
    rows[`${stat} of ${dist}, n = ${n}`] = {
      "thousands a second": thousands(rate),
      "times NumPy": twoPlaces(rate / numpy.rate),
      "built-in": builtIn ?? "-",
      "times slower than that": like ? twoPlaces(like.rate / rate) : "-",
    };
  }
  return rows;
}
