// The lessons say what their pictures show, and the manual's answers are right.
import assert from "node:assert/strict";
import { test } from "node:test";
import { describe } from "concentration-lab";
import { manual } from "../manual.mjs";

const { log, sqrt, ceil, abs } = Math;
const near = (x, y, share = 0.01) => abs(x / y - 1) < share;

/** What a step's words claim of its numbers, by its heading. */
const CLAIMS = {
  hoeffding: {
    "The empirical loss wanders": (x) => x.furthest < x.radius,
    "Markov and Chebyshev": (x) => near(x.markov, 30 / 40) && near(x.chebyshev, 21 / 10 ** 2),
    "The MGF and Chernoff’s trick": (x) => x.truth < x.chernoff && x.chernoff < x.chebyshev,
    Subgaussians: (x) => x.variance < x.proxy && x.proxy < x.hoeffding,
    Sums: (x) => near(x.unequal, 1 + 0.5 ** 2) && near(x.dependent, 1.5 ** 2),
    // P(binomial(100, 0.3) > 41) is the first tail under 0.01.
    "Hoeffding’s inequality": (x) => near(x.truth, 0.11 / 2) && near(x.hoeffding, sqrt(log(100) / 800)),
    "One side or two": (x) => near(x.hoeffding, sqrt(log(200) / 800)),
    "A rare coin": (x) => x.normal < x.truth && x.truth < x.bernstein && x.bernstein < x.hoeffding / 2,
    "Choosing among K models": (x) => x.optimism > 0 && x.single < x.truth && x.truth < x.union,
    Dependence: (x) => x.hoeffding < x.truth && x.truth < x["leon-perron"],
    Cauchy: (x) => x.furthest > 1,
    "What an MGF holds": (x) => near(x.moment, 1),
    "Moments, but no MGF": (x) => x.truncation < x.chebyshev / 2,
    "No mean, but a median": (x) => x.truth < x.dkw && x.dkw < 1.5 * x.truth,
    "Where Hoeffding loses": (x) => near(x.ratio, 0.0588 / 0.011) && x.factor2 > x.factor1,
    "Keeping what is known": (x) => near(x.kl, 0.0138) && x.truth < x.kl,
  },
  "beyond-sums": {
    "M and J by hand": (x) => abs(x.first) < x.M && abs(x.second) < x.J / 12 && x.second !== 0,
    "Efron–Stein": (x) => x.loss > 0 && x.loss < x["houdre-j"],
    "Bernstein for weak interactions": (x) =>
      x.truth < x["weak-bernstein"] && x["weak-bernstein"] < x["bounded-difference"],
    "The n from which it wins": (x) => x["crossover.weak-bernstein.bounded-difference"] === 105,
    Normality: (x) => x.distance > 2 * x.floor && x.bound > Math.SQRT2,
    "Empirical Bernstein": (x) => x["usual.lo"] > 0.1 && x["empirical-bernstein.hi"] < 0.05,
    "U against V": (x) => near(x.v, (11 / 12) * x.u, 1e-9) && x.row === 22 && x.cells === 132,
    "Hard against smooth trimming": (x) => near(x.nJ, 200 / 0.8),
    Regularisation: (x) => x["true-loss"] > x["training-loss"],
    "What is still open": (x) => x["weak-bernstein"] < x.truth,
    "Inside a median": (x) => x["second.size"] > 0 && x["second.size"] <= x.overlap / 2,
    "What the worst case costs": (x) => x.factor3 > x.factor1 * x.factor2 * x.factor4,
    "A bound that suits the median": (x) => x.truth < x.dkw && x["bounded-difference"] > 1,
    "No range at all": (x) => x.truth < x.chernoff && x.chernoff < x.chebyshev,
  },
};

for (const [lesson, claims] of Object.entries(CLAIMS)) {
  test(`${lesson}: every quoted number is computed, and bears its step out`, async () => {
    const { steps } = (await describe({ lesson })).lesson;
    assert.deepEqual(
      Object.keys(claims).filter((heading) => !steps.includes(heading)),
      [],
    );
    for (const [index, heading] of steps.entries()) {
      const shown = await describe({ lesson, step: index + 1, reveal: "", reps: 20000, method: "plain" });
      assert.doesNotMatch(shown.lesson.text, /\s[?…–∞][\s.,;:%]|\s\?$/, heading);
      assert.ok(!shown.notes.some((note) => note.startsWith("panels=")), heading);
      assert.ok(claims[heading]?.(shown.numbers) ?? true, `${heading}: ${JSON.stringify(shown.numbers)}`);
    }
  });
}

const bernstein = (variance, c, L) => (c * L) / 2 + sqrt(((c * L) / 2) ** 2 + 2 * variance * L);
const voters = (t, delta) => ceil(log(2 / delta) / (2 * t * t));

/** For each bold number of an answer: the application's name for it, its formula, and any keys to change. */
const ANSWERS = [
  [
    ["hoeffding", voters(0.03, 0.05)],
    ["hoeffding", voters(0.015, 0.05), "&deviation=0.015"],
    ["hoeffding", voters(0.03, 0.0005), "&delta=0.0005"],
  ],
  [
    ["chebyshev", 0.05 / sqrt(0.01)],
    ["hoeffding", 0.05 * sqrt(2 * log(100))],
  ],
  [
    ["tilted-variance", 0.25],
    ["proxy", 0.8 / (2 * log(9))],
  ],
  [
    ["hoeffding", sqrt(log(1000) / 2000)],
    ["bernstein", bernstein(0.0099 / 1000, 2 / 3000, log(1000))],
  ],
  [
    ["union", sqrt(log(40000) / 200)],
    ["single", sqrt(log(40) / 200)],
    ["needed", ceil((100 * log(40000)) / log(40))],
  ],
  [
    ["bounded-difference", 0.002 * sqrt(500 * log(100))],
    ["weak-bernstein", bernstein(1 / 45000, 0.004 / 3 + 4 / 999, log(100))],
  ],
];

test("each exercise's answer agrees with its formula and with the application", async () => {
  const exercises = manual("exercises").split("\n## ").slice(1);
  assert.equal(exercises.length, ANSWERS.length);
  for (const [index, exercise] of exercises.entries()) {
    const printed = [...exercise.matchAll(/\*\*(.+?)\*\*/g)].map((match) => match[1].replace(",", ""));
    assert.equal(printed.length, ANSWERS[index].length);
    for (const [place, [name, formula, changes = ""]] of ANSWERS[index].entries()) {
      const { numbers } = await describe(`${exercise.match(/`(.+)`/)[1]}${changes}&reps=100&method=plain`);
      const decimals = printed[place].split(".")[1]?.length ?? 0;
      assert.deepEqual(
        [formula.toFixed(decimals), numbers[name].toFixed(decimals)],
        [printed[place], printed[place]],
      );
    }
  }
});

test("the links of the teaching page open lessons", async () => {
  const links = [...manual("teaching").matchAll(/`index\.html#(.+?)`/g)].map((match) => match[1]);
  const shown = await Promise.all(links.map((link) => describe(`${link}&reps=100`)));
  assert.deepEqual(
    shown.map(({ scenario }) => [scenario.lesson, scenario.step, scenario.n]),
    [
      ["first-steps", 1, 40],
      ["hoeffding", 1, 1000],
      ["beyond-sums", 1, 1000],
      ["learning", 1, 5000],
      ["exercises", 1, 100],
      ["hoeffding", 10, 1000],
    ],
  );
});
