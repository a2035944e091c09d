// The views that come after Hoeffding in a course.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { figure } from "concentration-lab";
import { launchChromium } from "../../scripts/browser.mjs";
import { application, cells, nextFrame, openFor, press, scenarioOf, settled, type } from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

const openLink = (t, link) => openFor(t, browser, `${application}#${link}`);

async function says(page, pattern) {
  await nextFrame(page);
  await settled(page);
  const sentence = await page.locator(".sentence").innerText();
  assert.match(sentence, pattern);
  return sentence.match(pattern).slice(1).map(Number);
}

test("uniform gives one tail for every continuous law, and no band once observations repeat", async (t) => {
  const page = await openLink(t, "view=uniform&reps=5000");
  // SciPy's kstwo.isf(0.05, 50), and √(ln 40 / 100).
  const opening = /within 0\.188 of the truth everywhere\. DKW says 0\.192/;
  await says(page, opening);
  const [gap] = await cells(page, "This sample");
  await page.locator("select[name=dist]").selectOption("cauchy");
  await says(page, opening);
  assert.equal((await cells(page, "This sample"))[0], gap);
  await press(page, "Draw again");
  await says(page, opening);
  assert.notEqual((await cells(page, "This sample"))[0], gap);
  await page.getByText("Dependence and seed").click();
  await type(page, "repeat", "0.8");
  const [sticky] = await says(page, /within (0\.\d+) .* DKW does not apply/);
  assert.ok(sticky > 0.4);
  await press(page, "Undo");
  await says(page, opening);
});

test("union's thresholds get two bounds that level off, and show one draw of signs", async (t) => {
  const page = await openLink(t, "view=union&predictors=thresholds&reps=1000");
  await type(page, "stat.K", "1e6");
  await says(page, /Union bound: 0\.296/);
  // √(2 ln 101 / 100) + √(ln 40 / 200), and twice the mean maximum of 100 signs, 7.499, over 100 in place of the first.
  assert.deepEqual(
    [(await cells(page, "Growth"))[0], (await cells(page, "Rademacher"))[0]],
    ["0.440", "0.286"],
  );
  await page.getByLabel("Show the fit to random signs").check();
  await page.locator("[data-figure=signs]").waitFor();
  await page.getByText(/The best threshold fits these signs to −?0/).waitFor();
});

test("gibbs goes to the best β, where the bound is lower and still above the true risk", async (t) => {
  const page = await openLink(t, "view=gibbs&n=50&reps=300");
  const pattern = /true risk is (0\.\d+), and PAC-Bayes allows (0\.\d+)/;
  const [, first] = await says(page, pattern);
  const [beta] = await cells(page, "At the best β");
  await press(page, "Go to the best β");
  const [risk, best] = await says(page, pattern);
  assert.ok(risk < best && best < first);
  assert.equal((await scenarioOf(page)).stat, `gibbs-free-energy(${beta},32,threshold,0.1)`);
  await page.getByText("The bound misses in 0 of 300 samples").first().waitFor();
});

test("paths grow, and peeking breaks only the pointwise bound", async (t) => {
  const page = await openLink(t, "view=paths&reps=2000");
  const [pointwise, mixture] = await says(page, /In 5,000 looks, ([\d.]+)% .* and ([\d.]+)% the mixture/);
  assert.ok(pointwise > 10 && mixture < 5);
  await press(page, "Start again");
  await press(page, "+1");
  await says(page, /In 1 look, 0% of paths/);
  await press(page, "+100");
  const [early] = await says(page, /In 101 looks, ([\d.]+)%/);
  assert.ok(early > 0 && early < pointwise);
  await page.reload();
  await says(page, new RegExp(`In 101 looks, ${early}%`));
  await page.locator("select[name=dist]").selectOption("cauchy");
  await says(page, /No envelope applies: each needs subgaussian/);
});

test("a coin's martingale takes one step of half M at each press, and the MGF view keeps its own topic", async (t) => {
  const page = await openLink(t, "view=paths&n=10&reps=100");
  await page.getByText("Martingale", { exact: true }).click();
  const [before] = await says(page, /After 3 of 10 .* forecast at (0\.\d+)/);
  await press(page, "+1");
  const [then] = await says(page, /After 4 of 10 .* forecast at (0\.\d+)/);
  assert.equal(Math.abs(then - before).toFixed(3), "0.050");
  await press(page, "+10");
  await says(page, /With all 10 seen/);
  await page.evaluate(() => {
    location.hash = location.hash.replace("view=paths", "view=mgf");
  });
  await page.locator("select[name=topic]").waitFor();
});

test("outliers added by hand ruin the mean, and the median of means only once they hold half of its blocks", async (t) => {
  const page = await openLink(t, "view=estimators&delta=0.01&reps=4000");
  const errors = async () => {
    await says(page, /the mean is within/);
    return Promise.all(["Mean", "Median of means"].map(async (name) => Number((await cells(page, name))[0])));
  };
  await press(page, "Add an outlier");
  await type(page, "outlier", "1100");
  // One of 110 observations moves the mean by a 110th of its distance.
  const [mean, ofMeans] = await errors();
  assert.ok(mean > 10 && mean < 11 && ofMeans < 0.6, `${mean} and ${ofMeans}`);
  assert.equal((await cells(page, "Mean"))[1], "none");
  await type(page, "outliers", "6");
  assert.ok((await errors())[1] > 100);
  await page.getByText("outliers hold half of the blocks").waitFor();
  await type(page, "stat.blocks", "21");
  assert.ok((await errors())[1] < 2);
  await press(page, "Undo");
  await press(page, "Undo");
  await page.reload();
  assert.deepEqual(await errors(), [mean, ofMeans]);
});

test("each picture exports as SVG", async () => {
  for (const [scenario, name] of [
    [{ view: "uniform" }, "Largest gap"],
    [{ view: "union", predictors: "thresholds", signs: "on" }, "Best fit"],
    [{ view: "estimators" }, "Catoni"],
    [{ view: "gibbs" }, "PAC-Bayes"],
    [{ view: "paths" }, "Mixture"],
    [{ view: "paths", topic: "martingale" }, "Azuma"],
  ]) {
    assert.match(await figure({ ...scenario, reps: 300 }), new RegExp(`^<svg[\\s\\S]*${name}`));
  }
});
