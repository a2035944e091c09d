import assert from "node:assert/strict";
import { after, test } from "node:test";
import { figure } from "concentration-lab";
import { launchChromium } from "../../scripts/browser.mjs";
import {
  application,
  cells,
  nextFrame,
  openFor,
  press,
  scenarioOf,
  settled,
  slide,
  type,
} from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

const openLink = (t, link) => openFor(t, browser, `${application}#${link}`);

async function says(page, pattern) {
  await nextFrame(page);
  await settled(page);
  assert.match(await page.locator(".sentence").innerText(), pattern);
}

test("mgf tilts a coin until it is fair, and finds Chernoff's best λ", async (t) => {
  const page = await openLink(t, "view=mgf");
  await type(page, "lambda", String(Math.log(4)));
  await says(page, /the variance is 0\.250/);
  await page.locator("select[name=topic]").selectOption("chernoff");
  await type(page, "threshold", "0.3");
  await type(page, "lambda", "3");
  await press(page, "Go to the best λ");
  // exp(−KL(½ ‖ 0.2)) = 0.8, at λ = ln 4.
  await says(page, /= 1\.39 bounds[\s\S]*by 0\.800/);
  await page.locator("select[name=dist]").selectOption("cauchy");
  await says(page, /no mean: averages never settle/);
});

test("union charges ln K, and thresholds leave the bound looser", async (t) => {
  const page = await openLink(t, "view=union&reps=2e4&method=plain");
  await type(page, "stat.K", "1e6");
  // √(ln(2 · 10⁶ / 0.05) / 200)
  await says(page, /Union bound: 0\.296/);
  const independent = Number((await cells(page, "Truth (exact)"))[0]);
  await page.getByText("Thresholds", { exact: true }).click();
  await says(page, /Union bound: 0\.296/);
  assert.ok(Number((await cells(page, "Truth (simulated)"))[0]) < 0.6 * independent);
});

test("gibbs reaches the minimiser at β = 1000, and one click opens a quantity's tail", async (t) => {
  const page = await openLink(t, "view=gibbs&n=30&constants=chain-rule&reps=1000&method=plain");
  await type(page, "stat.beta", "1000");
  await says(page, /posterior loses (0\.\d+) .* the minimiser \1\./);
  assert.equal((await cells(page, "Risk"))[1], "2,001");
  await press(page, "Tail: KL to the prior");
  const { view, stat, n } = await settled(page).then(() => scenarioOf(page));
  assert.deepEqual([view, stat, n], ["tail", "gibbs-kl(1000,32,threshold,0.1)", 30]);
});

test("ridge refits under a dragged point, and puts it back", async (t) => {
  const page = await openLink(t, "view=ridge&reps=1000&method=plain");
  const [point, plot] = [page.getByLabel(/^Point 15:/), page.locator("[data-figure=fit]")];
  const { x, y } = await plot.boundingBox();
  await point.hover();
  await page.mouse.down();
  await page.mouse.move(x + 5, y + 5, { steps: 5 });
  await page.mouse.up();
  await says(page, /One point moves the fit/);
  assert.equal((await scenarioOf(page)).dragged, "15:0:1");
  await press(page, "Put the points back");
  await says(page, /a gap of/);
});

test("dependence carries the tail past Hoeffding's bound, but not past its repair", async (t) => {
  const page = await openLink(t, "dist=bernoulli(0.5)&stat=mean&n=200&reps=2e4&method=plain");
  await page.locator("summary", { hasText: "Dependence" }).click();
  await page.locator("input[name=repeat]").scrollIntoViewIfNeeded();
  await slide(page, "repeat", 0.8);
  await page.mouse.up();
  await says(page, /best unbroken bound/);
  const { radius, bounds } = await settled(page);
  assert.equal((await cells(page, "Hoeffding"))[0], "broken: 0.107");
  assert.ok(radius.empirical > 0.15 && radius.empirical < bounds["leon-perron"].radius);
});

test("each view exports its curves as SVG", async () => {
  const curves = { mgf: "Hoeffding", union: "Winner", gibbs: "Prior", ridge: "True loss" };
  for (const [view, name] of Object.entries(curves)) {
    assert.match(await figure({ view, reps: 2000, method: "plain" }), new RegExp(`^<svg[\\s\\S]*${name}`));
  }
});
