// What must not move unnoticed, on the wasm that ships: each view's opening picture, and seeded values from
// each way of drawing a sample. `npm run snapshots` rewrites them; look at the difference before keeping it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { figure, simulate } from "../../dist/node.js";
import { VIEWS } from "../views.mjs";

const SAMPLERS = {
  "a stream of uniforms": "dist=uniform&stat=mean&n=50",
  "a stream by cubics": "dist=gamma(2,1)&stat=u-variance&n=50",
  "a stream of few atoms": "dist=die(20)&stat=mean&n=8",
  "a stream of many atoms": "dist=die(5000)&stat=mean&n=50",
  "a sorting network": "dist=normal&stat=u-gini&n=12",
  spacings: "dist=beta(2,5)&stat=trimmed-mean(0.2)&n=2000",
  "merged ranks": "dist=uniform&stat=u-wilcoxon(0.45)&n=60",
  "pairs compared": "stat=u-kendall(0.5)&n=30",
  "inversions merged": "stat=u-kendall(0.5)&n=300",
  "one binomial count": "dist=bernoulli(0.3)&stat=smooth-median&n=101",
  "counts by halving": "dist=die&stat=u-gini&n=500",
  "counts by Poisson rounds": "dist=die(200)&stat=u-gini&n=100000",
  "Gibbs on a stream": "dist=beta(2,5)&stat=gibbs-kl(2)&n=40",
  "Gibbs cell by cell": "dist=uniform&stat=gibbs-free-energy(5)&n=20000",
  "Gibbs four at a time": "dist=die&stat=gibbs-risk(3)&n=200",
  "labelled counts": "dist=uniform&stat=gibbs-mean(4,8,threshold)&n=200",
  "ridge on a stream": "dist=uniform&stat=ridge-gap&n=60",
  "a typed kernel": "dist=normal&stat=u-kernel(abs(x-y)^0.5,0,2)&n=15",
  "the worst of K": "dist=uniform&stat=worst-of(7)&n=20&side=both",
  repeats: "dist=exponential&stat=median&n=21&repeat=0.4",
};

function compare(name, text) {
  const file = new URL(`../snapshots/${name}`, import.meta.url);
  if (process.env.REWRITE_SNAPSHOTS) writeFileSync(file, text);
  assert.ok(text === readFileSync(file, "utf8"), `${name} has changed`);
}

for (const view of VIEWS)
  test(`the opening of ${view}`, async () => compare(`${view}.svg`, await figure({ view })));

test("seeded values from each sampler", async () => {
  const lines = [];
  for (const [way, link] of Object.entries(SAMPLERS))
    lines.push(`${way}: ${link}: ${[...(await simulate(`${link}&reps=5&seed=7`))].join(" ")}\n`);
  compare("samplers.txt", lines.join(""));
});
