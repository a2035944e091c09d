import assert from "node:assert/strict";
import { after, test } from "node:test";
import { describe, figure } from "concentration-lab";
import { launchChromium } from "../../scripts/browser.mjs";
import { application, cells, nextFrame, open, settled, type } from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

async function openView(t, link) {
  const page = await open(browser, `${application}#view=${link}`);
  t.after(async () => {
    await page.close();
    assert.deepEqual(page.problems, []);
  });
  return page;
}

async function sentence(page) {
  await nextFrame(page);
  await settled(page);
  return page.locator(".sentence").innerText();
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const title = (page, id) => page.locator(`figure:has([data-figure=${id}]) figcaption`).innerText();

test("width solves for n, and four times as many observations halve the deviation", async (t) => {
  const page = await openView(t, "width");
  assert.match(await sentence(page), /18,445 by Hoeffding/);
  await type(page, "deviation", "0.005");
  // ln(40) / (2 · 0.005²) = 73,777.6
  assert.match(await sentence(page), /73,778 by Hoeffding/);
  await page.getByText("Deviation", { exact: true }).click();
  await type(page, "n", "18445");
  assert.match(await sentence(page), /0\.0100 by Hoeffding/);
});

test("interaction follows a dragged observation, finds the worst case and turns hard", async (t) => {
  const page = await openView(t, "interaction");
  const before = await sentence(page);
  const { x, y, width, height } = await page.getByLabel("Observation 1 =").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 120, y + height / 2, { steps: 4 });
  await page.mouse.up();
  assert.notEqual(await sentence(page), before);

  await press(page, "Find the worst case");
  assert.match(await sentence(page), /changes that by (\S+) \(J\/n = \1\)/);
  assert.match(await title(page, "growth"), /levels off at 8\.33: weakly interacting/);
  await press(page, "Make it hard");
  await sentence(page);
  assert.match(await title(page, "growth"), /not weakly interacting/);
});

test("variance gives Gini's loss, and none for a mean", async (t) => {
  const page = await openView(t, "variance&stat=u-gini&n=2");
  // At n = 2 the variance is 1/18, and the loss is 1/18 − 2/180.
  assert.match(await sentence(page), /overstates the variance by 80\.0%/);
  await page.getByLabel("Statistic").selectOption("mean");
  assert.match(await sentence(page), /loses nothing/);
});

test("normal says from which n its bound bites", async (t) => {
  const page = await openView(t, "normal&n=16&reps=2e4");
  // For a fair coin the bound is 8/√n.
  assert.match(await sentence(page), /2\.00, is above the trivial √2 until n = 33/);
  assert.equal((await cells(page, "Bound from one sample"))[0], "no conclusion");
  await type(page, "n", "6400");
  assert.match(await sentence(page), /The bound says 0\.100/);
});

test("coverage shows the usual interval failing, a hundred at a time", async (t) => {
  const page = await openView(t, "coverage");
  assert.match(await sentence(page), /usual interval misses (59|60|61)/);
  assert.equal((await cells(page, "Usual interval")).at(-1), "misses too often");
  assert.equal((await cells(page, "Empirical Bernstein")).at(-1), "within");
  const picture = () =>
    page.locator("[data-figure=usual-intervals] canvas").evaluate((canvas) => canvas.toDataURL());
  const first = await picture();
  await press(page, "Next hundred");
  await sentence(page);
  assert.notEqual(await picture(), first);
});

test("the API gives a view's numbers and its picture", async () => {
  assert.equal((await describe({ view: "width" })).numbers.hoeffding, 18445);
  assert.match(await figure({ view: "interaction" }), /Frobenius/);
});

test("on a phone, a slider and the first picture are in sight together", async (t) => {
  for (const view of ["width", "interaction", "variance", "normal", "coverage"]) {
    const page = await openView(t, `${view}&reps=100`);
    await page.setViewportSize({ width: 390, height: 844 });
    await nextFrame(page);
    const picture = await page.locator(".panels .plot").first().boundingBox();
    const slider = await page.locator("input[type=range][name=n]").boundingBox();
    assert.ok(picture.y + picture.height <= slider.y && slider.y + slider.height <= 844, view);
    await page.close();
  }
});
