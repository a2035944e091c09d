// The pictures of the proofs are drawn, follow the hand, and come back from their links; and the map leads to them.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../../scripts/browser.mjs";
import { application, cells, nextFrame, openFor, press, scenarioOf, settled, type } from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

const show = (t, link, options) =>
  openFor(t, browser, `${application}#${link}`, { reducedMotion: "reduce", ...options });
const labels = (page, id) => page.locator(`[data-figure=${id}]`).getAttribute("aria-label");
const pixels = (page, id) =>
  page.locator(`[data-figure=${id}] canvas`).evaluate((canvas) => canvas.toDataURL());

async function sentence(page) {
  await nextFrame(page);
  await settled(page);
  return page.locator(".sentence").innerText();
}

/** `act` redraws the panel, and the address then brings another reader to the same words and labels. */
async function redraws(t, page, id, act) {
  await sentence(page);
  const [picture, address] = [await pixels(page, id), page.url()];
  await act();
  const said = await sentence(page);
  assert.notEqual(await pixels(page, id), picture);
  await page.waitForURL((url) => url.href !== address);
  const other = await show(t, new URL(page.url()).hash.slice(1));
  assert.deepEqual([await sentence(other), await labels(other, id)], [said, await labels(page, id)]);
  await other.close();
  return said;
}

test("Markov's line gives way to Chebyshev's parabola, and t follows the keys", async (t) => {
  const page = await show(t, "view=mgf&topic=markov&dist=exponential(1)&threshold=3");
  // e⁻⁴, then 1/4 and 1/9.
  assert.match(await sentence(page), /chance, 0\.0183\. The line above it has mean 0\.250/);
  const said = await redraws(t, page, "markov", () => page.getByText("Parabola", { exact: true }).click());
  assert.match(said, /parabola above it has mean 0\.111/);
  assert.match(await labels(page, "waste"), /waste 0\.0928/);
  await redraws(t, page, "waste", () => page.getByLabel("t = 3").first().press("ArrowLeft"));
  assert.ok((await scenarioOf(page)).threshold < 3);
});

test("Hoeffding's lemma stays in sight when presenting", async (t) => {
  const page = await show(t, "view=mgf&dist=bernoulli(0.1)", { viewport: { width: 1024, height: 768 } });
  // Tilted by ln 9, the coin is fair.
  assert.match(await redraws(t, page, "tilted-variance", () => type(page, "lambda", "2.197")), /is 0\.250\./);
  await press(page, "Present");
  const { y, width, height } = await page.locator("[data-figure=tilted-variance]").boundingBox();
  assert.ok(width > 400 && height > 200 && y + height < 768);
});

test("the moments and the unequal terms follow their sliders", async (t) => {
  const page = await show(t, "view=mgf&topic=moments&dist=exponential(1)");
  assert.match(await redraws(t, page, "series", () => type(page, "order", "4")), /= 24\.0\./);
  const signs = await show(t, "view=mgf&topic=unequal&dist=rademacher");
  assert.match(
    await redraws(t, signs, "unequal", () => type(signs, "factor", "0.75")),
    /to 1\.25, not 1\.75/,
  );
});

test("a redraw moves f and leaves the variances as they are", async (t) => {
  const page = await show(t, "view=variance&dist=uniform&stat=mean&n=10&reps=100&panels=redraw,stack");
  await redraws(t, page, "redraw", () => press(page, "Ten times"));
  assert.equal((await scenarioOf(page)).redraws, 10);
  // Each of the ten holds 1/1200.
  assert.match(await labels(page, "redraw"), /variance 0\.00083/);
  assert.match(await labels(page, "stack"), /of this sample: 0\.0083/);
});

test("the grid of pairs and the overlap are one press away, whatever the statistic", async (t) => {
  const page = await show(t, "view=interaction");
  await press(page, "U against V: the grid of pairs");
  assert.match(await sentence(page), /132 cells off the diagonal/);
  assert.match(await redraws(t, page, "kernel", () => press(page, "Half as many")), /30 cells off/);
  assert.match((await cells(page, "V")).join(), /11 of 36/);
  await press(page, "L-statistics: the overlap");
  await press(page, "Put the points back");
  assert.match(await sentence(page), /The overlap is 0\.200/);
  const said = await redraws(t, page, "steps", () => page.getByLabel("Observation 1 =").press("ArrowRight"));
  assert.match(said, /The overlap is 0\.2(?!00)/);
});

test("the distance from normal goes on to a million, and the noise floor is one press away", async (t) => {
  const page = await show(t, "view=normal&reps=2e4");
  // A fair coin's is 1/(2√n).
  assert.match(await redraws(t, page, "distance", () => type(page, "n", "1e6")), /about 0\.00050 /);
  assert.ok(!(await page.getByText("noise floor").isVisible()));
  await page.getByText("How this was computed").click();
  assert.ok(await page.getByText("noise floor").isVisible());
});

test("the map opens one topic at a time, and leads to a step and to a picture", async (t) => {
  for (const viewport of [
    { width: 1280, height: 720 },
    { width: 390, height: 844 },
  ]) {
    const page = await show(t, "view=mgf", { viewport });
    const map = page.locator(".course-map");
    const go = async (topic, name) => {
      await press(page, "Lessons");
      assert.equal(await map.locator("button:visible").count(), 0);
      for (const summary of ["Bounded differences", topic])
        await map.locator("summary", { hasText: summary }).click();
      assert.equal(await map.locator("details[open]").count(), 1);
      assert.ok(
        await page.getByRole("dialog").evaluate((dialog) => dialog.scrollWidth <= dialog.clientWidth),
      );
      await map.getByRole("button", { name, exact: true }).click();
      await nextFrame(page);
    };
    await go("Subgaussian and", "Tilting and Hoeffding’s lemma");
    assert.match(await page.locator(".lesson option:checked").innerText(), /Tilting and Hoeffding’s lemma/);
    await go("U-statistics", "The grid of pairs");
    assert.equal(await page.locator(".lesson").count(), 0);
    assert.match(await sentence(page), /cells off the diagonal/);
  }
});
