import assert from "node:assert/strict";
import { test } from "node:test";
import { analyse, describe, evaluate, figure, simulate } from "concentration-lab";

const near = (actual, expected, tolerance = 1e-12) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);

test("evaluate takes numbers and pairs", async () => {
  near(await evaluate("u-gini", [0.2, 0.9, 0.4]), (0.7 + 0.2 + 0.5) / 3);
  near(await evaluate("median", Float64Array.of(5, -1, 2)), 2);
  near(
    await evaluate("u-kendall", [
      [1, 1],
      [2, 3],
      [3, 2],
    ]),
    1 / 3,
  );
  await assert.rejects(evaluate("mean", [1, null]), /sample holds null/);
});

test("a bound that never comes down to δ has an infinite radius", async () => {
  const { bounds } = await analyse({ stat: "mean", n: 10, claim: "0.5+0*t", reps: 100 });
  assert.equal(bounds.claim.radius, Number.POSITIVE_INFINITY);
});

test("analyse answers each t in its order, with a canonical scenario", async () => {
  const result = await analyse(
    { Dist: "Bernoulli(p = 0.5)", stat: "MEAN", n: "1e1", reps: 1e5 },
    { t: [0.35, 0.05] },
  );
  const { dist, stat, n, delta } = result.scenario;
  assert.deepEqual({ dist, stat, n, delta }, { dist: "bernoulli(0.5)", stat: "mean", n: 10, delta: 0.01 });
  assert.ok(result.done);
  // At least 9, and at least 6, heads in 10.
  for (const [index, expected] of [11 / 1024, 386 / 1024].entries()) {
    near(result.tail[index].exact, expected);
    near(result.tail[index].empirical.p, expected, 5 * Math.sqrt(expected / 1e5));
  }
  near(result.bounds.hoeffding.tail[0], Math.exp(-20 * 0.35 ** 2));
});

test("a result does not depend on the number of workers", async () => {
  const scenario = { dist: "beta(2,5)", stat: "trimmed-mean(0.2)", n: 30, reps: 2e5 };
  const [one, three] = await Promise.all([1, 3].map((workers) => analyse(scenario, { workers })));
  assert.deepEqual(one, three);
});

test("simulate returns every replication", async () => {
  const values = await simulate({ stat: "median", n: 51, reps: 1e5 });
  assert.equal(values.length, 1e5);
  // The median of 51 uniforms is Beta(26, 26).
  near(values.reduce((sum, x) => sum + (x - 0.5) ** 2, 0) / 1e5, 1 / (4 * 53), 1.2e-4);
  await assert.rejects(simulate({ reps: 1e9 }), /^Error: reps=1000000000: .*at most/);
});

test("progress is reported, and a signal stops the work", async () => {
  const controller = new AbortController();
  const onProgress = (partial) => partial.reps > 0 && controller.abort(new Error(`done: ${partial.done}`));
  await assert.rejects(analyse({ reps: 1e10 }, { signal: controller.signal, onProgress }), /done: false/);
  assert.ok((await analyse({ n: 20, reps: 1000 })).done);
});

test("bad input is refused with its key, its value and what is allowed", async () => {
  const cases = [
    [{ dist: "beta(-1,2)" }, /^dist=beta\(-1,2\): a must be/],
    [{ n: 0 }, /^n=0: .*from 1 to 1000000/],
    [{ delta: 2 }, /^delta=2: .*to 0\.5/],
    [{ stat: "ginni" }, /^stat=ginni: .*did you mean u-gini/],
    [{ dist: "normal", stat: "gibbs-kl" }, /^stat=gibbs-kl.*bounded/],
    [{ seeed: 3 }, /^seeed=3: .*did you mean seed/],
  ];
  for (const [scenario, message] of cases) await assert.rejects(analyse(scenario), { message });
  await assert.rejects(analyse({}, { t: [-1] }), { message: /^t=-1: / });
  await assert.rejects(analyse({}, { workers: 0 }), { message: /^workers=0: / });
});

test("figure and describe give the view as SVG and as numbers", async () => {
  const scenario = { stat: "mean", n: 200, reps: 1e4 };
  const svg = await figure(scenario);
  assert.match(svg, /^<svg width="1000"/);
  assert.match(svg, /Hoeffding =/);
  const { numbers, csv } = await describe(scenario);
  near(numbers.hoeffding, Math.sqrt(Math.log(100) / 400));
  assert.match(csv, /^figure,series,x,x2,y,y2,value\n/);
});
