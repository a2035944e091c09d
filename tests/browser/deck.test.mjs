// In a real reveal.js deck.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launchChromium } from "../../scripts/browser.mjs";
import { examples } from "../manual.mjs";
import { nextFrame, scenarioOf, serve, visit } from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

const [RECIPE] = examples("embedding", "reveal.js");
const reveal = (name) => readFileSync(new URL(`../../node_modules/reveal.js/dist/${name}`, import.meta.url));

async function deck(t, slides, options) {
  const html = `<!doctype html><link rel="stylesheet" href="reveal.css">
    <div class="reveal"><div class="slides">${slides}<section>The end</section></div></div>
    <script src="reveal.js"></script><script>Reveal.initialize({ transition: "none" })</script>`;
  const site = await serve(t, {
    "/deck.html": html,
    "/reveal.js": reveal("reveal.js"),
    "/reveal.css": reveal("reveal.css"),
  });
  const page = await visit(t, browser, `${site.origin}/deck.html`, options);
  await page.waitForFunction(() => Reveal.isReady());
  return page;
}

const slideNumber = (page) => page.evaluate(() => Reveal.getIndices().h);

const FRAMED =
  '<section><iframe src="index.html#stat=mean&n=100&controls=n,delta" sandbox="allow-scripts" width="900" height="600"></iframe></section>';
for (const [where, slides] of [
  ["an element", RECIPE],
  ["a sandboxed iframe", FRAMED],
]) {
  test(`in ${where}, arrows move the slider and PageDown turns the slide`, async (t) => {
    const page = await deck(t, slides);
    const lab = page.frames().at(-1);
    await lab.locator("input[name=n]").focus();
    await page.keyboard.press("ArrowRight");
    await nextFrame(lab);
    assert.deepEqual([(await scenarioOf(lab)).n, await slideNumber(page)], [120, 0]);
    await page.keyboard.press("PageDown");
    await page.waitForFunction(() => Reveal.getIndices().h === 1);
    // The browser takes the focus from a hidden slide only in its next frame.
    await page.waitForFunction(() => document.activeElement === document.body);
    await page.keyboard.press("ArrowLeft");
    await page.waitForFunction(() => Reveal.getIndices().h === 0);
    assert.equal((await scenarioOf(lab)).n, 120);
  });
}

test("PageDown reveals the hidden curves before it turns the slide", async (t) => {
  const page = await deck(t, RECIPE.replace('n="100"', 'bounds="hoeffding" reveal="1"'));
  await page.locator("input[name=n]").focus();
  await page.keyboard.press("PageDown");
  assert.deepEqual([(await scenarioOf(page)).reveal, await slideNumber(page)], [undefined, 0]);
  await page.keyboard.press("PageDown");
  assert.equal(await slideNumber(page), 1);
});

test("in a scaled slide, a drag lands under the pointer and the picture stays sharp", async (t) => {
  const page = await deck(t, RECIPE, { viewport: { width: 1920, height: 1200 } });
  const sharpness = () =>
    page.locator("canvas").evaluate((it) => it.width / it.getBoundingClientRect().width);
  const middle = async () => {
    const { x, y, width, height } = await page.locator(".track").boundingBox();
    return [x + 0.9 * width, y + height / 2];
  };
  assert.ok((await page.evaluate(() => Reveal.getScale())) > 1.5);
  const [x, y] = await middle();
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y + 250, { steps: 4 });
  await nextFrame(page);
  // δ takes the nearest of 1, 2 and 5 times a power of ten. On release the axis refits to it.
  const moved = (await middle())[1] - y;
  const decade = moved / Math.log10(0.01 / (await scenarioOf(page)).delta);
  assert.ok(Math.abs(moved - 250) <= (decade * Math.log10(5 / 2)) / 2, `${moved} px`);
  await page.mouse.up();
  assert.ok(Math.abs((await sharpness()) - 1) < 0.01);

  await page.setViewportSize({ width: 800, height: 500 });
  await page.waitForFunction(() => Reveal.getScale() < 1);
  await nextFrame(page);
  assert.ok(Math.abs((await sharpness()) - 1) < 0.01);
});

test("an element on the next slide rests until its turn", async (t) => {
  const page = await deck(t, `<section>First</section>${RECIPE}`);
  await page.locator("canvas").waitFor({ state: "attached" });
  await page.waitForTimeout(700);
  assert.equal(await page.locator("concentration-lab").evaluate((lab) => lab.result.reps), 0);
  await page.keyboard.press("PageDown");
  await page.waitForFunction(() => document.querySelector("concentration-lab").result.reps > 0);
});
