import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../../scripts/browser.mjs";
import { application, nextFrame, openFor, press, scenarioOf, settled } from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

async function show(t, link, [width, height] = [1280, 720]) {
  const options = { viewport: { width, height }, reducedMotion: "reduce" };
  const page = await openFor(t, browser, `${application}#${link}&reps=2000&method=plain`, options);
  await settled(page);
  return page;
}
const PHONE = [360, 740];

/** The height of an element that lies within the window and under nothing else. */
const heightInSight = (locator) =>
  locator.evaluate((element) => {
    const { left, width, top, bottom } = element.getBoundingClientRect();
    let seen = 0;
    for (let y = Math.ceil(top); y < bottom; y++)
      seen += Number(element.contains(element.getRootNode().elementFromPoint(left + width / 2, y)));
    return seen;
  });

/** The words that the canvases paint during `act`. */
async function painted(page, act) {
  await page.evaluate(() => {
    const [context, words] = [CanvasRenderingContext2D.prototype, new Map()];
    const { fillText, clearRect } = context;
    context.clearRect = function (...all) {
      words.set(this, []);
      clearRect.apply(this, all);
    };
    context.fillText = function (...all) {
      words.get(this).push(all[0]);
      fillText.apply(this, all);
    };
    globalThis.words = words;
  });
  await act();
  await settled(page);
  await nextFrame(page);
  return page.evaluate(() => [...words.values()].flat());
}

const centre = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
};

async function drag(page, [x, y], [right, down]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 4 });
  await page.mouse.up();
  await nextFrame(page);
}

test("the observations keep their names in the worst case, presented", async (t) => {
  const page = await show(t, "lesson=beyond-sums&step=2", [1024, 640]);
  await press(page, "Find the worst case");
  const words = await painted(page, () => press(page, "Present"));
  for (const name of ["x₁", "x₂", "x₁′", "x₂′"]) assert.ok(words.includes(name), name);
});

test("narrow shaded areas keep their names on a phone", async (t) => {
  for (const [link, name] of [
    ["view=mgf&topic=chernoff&dist=exponential(1)", /infinite/],
    ["view=normal&stat=u-gini&dist=uniform(0,1)", /too\ssmall\sto\smeasure/],
  ]) {
    const page = await show(t, link);
    const words = await painted(page, async () => {
      await page.setViewportSize({ width: 360, height: 740 });
      await nextFrame(page);
    });
    assert.match(words.join(" "), name);
  }
});

test("a phone's tables show every cell that a wide screen's do, within its width", async (t) => {
  for (const view of ["variance", "coverage", "gibbs", "tail"]) {
    const page = await show(t, `view=${view}`, PHONE);
    const cells = await page.locator(".results tbody td").filter({ hasText: /\S/ }).all();
    assert.ok(cells.length >= 8, view);
    for (const cell of cells) {
      const box = await cell.boundingBox();
      assert.ok(box && box.x + box.width <= PHONE[0], `${view}: ${await cell.textContent()}`);
    }
  }
});

test("the tray of controls says that it has more, and opens", async (t) => {
  const page = await show(t, "view=coverage", PHONE);
  const statistic = page.locator("select[name=stat]");
  assert.equal(await heightInSight(statistic), 0);
  assert.ok((await heightInSight(page.getByRole("button", { name: "All controls" }))) > 20);
  await press(page, "All controls");
  assert.ok((await heightInSight(statistic)) > 20);
});

test("a button that leads to another view brings its plot into sight", async (t) => {
  const page = await show(t, "view=gibbs", PHONE);
  await press(page, "Tail: Risk");
  assert.ok((await heightInSight(page.locator("[data-figure=tail]"))) > 300);
});

test("a frame of 600 × 400 shows the plot of every step", async (t) => {
  for (const lesson of ["hoeffding", "beyond-sums"]) {
    const page = await show(t, `lesson=${lesson}`, [600, 400]);
    const steps = page.getByRole("combobox", { name: "Step" });
    for (let index = 0; index < (await steps.locator("option").count()); index++) {
      await steps.selectOption({ index });
      await nextFrame(page);
      const seen = await heightInSight(page.locator(".panels .plot").first());
      assert.ok(seen >= 150, `${lesson}, step ${index + 1}: ${seen} px`);
    }
  }
});

test("so does such a frame when it is presented", async (t) => {
  const page = await show(t, "lesson=beyond-sums&step=2", [600, 400]);
  await press(page, "Present");
  assert.ok((await heightInSight(page.locator(".panels .plot").first())) >= 150);
});

test("a row stays where it is when its box is pressed", async (t) => {
  const page = await show(t, "stat=mean&bounds=hoeffding,bernstein");
  const names = () => page.locator(".results tbody th").allInnerTexts();
  for (const unfold of [false, true]) {
    if (unfold) await press(page, "More bounds");
    const before = await names();
    for (const name of unfold ? ["Chebyshev", "Hoeffding"] : ["Hoeffding", "Bernstein"]) {
      await page.getByRole("checkbox", { name: `Show ${name}`, exact: true }).click();
      await nextFrame(page);
      assert.deepEqual(await names(), before, name);
    }
  }
});

test("so does a row that two bounds share, though it loses its second name", async (t) => {
  const page = await show(t, "stat=mean");
  const names = () => page.locator(".results tbody th").allInnerTexts();
  const before = await names();
  assert.equal(before[1], "Hoeffding =\nBounded difference");
  await page.getByRole("checkbox", { name: "Show Hoeffding", exact: true }).click();
  await nextFrame(page);
  assert.deepEqual(await names(), before.with(1, "Hoeffding"));
});

test("a drag takes the nearest of two overlapping grips, and selects no text", async (t) => {
  const page = await show(t, "view=interaction&points=0.5,0.1,0.9&swaps=0.51,0.3");
  const [under, over] = ["Observation 1", "Replacement 1"].map((name) => page.getByRole("slider", { name }));
  const [at, covering] = [await centre(under), await over.boundingBox()];
  assert.ok(covering.x < at[0]);
  await drag(page, at, [-80, 300]);
  assert.ok((await centre(under))[0] < at[0] - 70);
  assert.deepEqual(await over.boundingBox(), covering);
  assert.ok(await under.evaluate((grip) => grip.matches(":focus")));
  const selects = (grip) => grip.dispatchEvent(new Event("selectstart", { bubbles: true, cancelable: true }));
  assert.equal(await under.evaluate(selects), false);
});

test("a law's bars can be dragged beside the weights of the ranks", async (t) => {
  const dist = "discrete(0:1,1:2,3:1)";
  const page = await show(t, `view=interaction&dist=${dist}`);
  await drag(page, await centre(page.getByRole("slider", { name: "Value 1" })), [0, 15]);
  assert.notEqual((await scenarioOf(page)).dist, dist);
});
