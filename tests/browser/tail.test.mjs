import assert from "node:assert/strict";
import { after, test } from "node:test";
import { analyse } from "concentration-lab";
import { launchChromium } from "../../scripts/browser.mjs";
import { application, cells, nextFrame, open, settled, slide, type } from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

async function openLink(t, link, options) {
  const page = await open(browser, `${application}#${link}`, options);
  t.after(async () => {
    await page.close();
    assert.deepEqual(page.problems, []);
  });
  return page;
}

const number = async (page, key) =>
  Number((await page.locator(`[data-key=${key}]`).inputValue()).replaceAll(",", ""));
const picture = (page) => page.locator("[data-figure=tail] canvas").evaluate((canvas) => canvas.toDataURL());

/** The bottom strip of the plot, which holds only the t axis. */
const axis = (page) =>
  page.locator("[data-figure=tail] canvas").evaluate((canvas) => {
    const strip = canvas.getContext("2d").getImageData(80, canvas.height - 38, canvas.width - 80, 38);
    return strip.data.reduce((hash, byte) => (hash * 31 + byte) | 0, 0);
  });

async function assertHoeffding(page) {
  const [n, delta] = [await number(page, "n"), await number(page, "delta")];
  const [shown] = await cells(page, "Hoeffding");
  assert.equal(shown, Math.sqrt(Math.log(1 / delta) / (2 * n)).toPrecision(3));
}

test("the default screen states the truth and the bounds for Gini's mean difference", async (t) => {
  const page = await openLink(t, "");
  await settled(page);
  assert.equal(
    await page.getByRole("status").innerText(),
    "In 99 of 100 samples, f exceeds its mean by at most 0.0108. The best bound shown says 0.0312.",
  );
  // M √(n ln(100) / 2) with M = 2/n.
  assert.deepEqual((await cells(page, "Bounded difference")).slice(0, 2), ["0.0960", "8.8×"]);
});

test("dragging n and δ moves the numbers, and the link follows", async (t) => {
  const page = await openLink(t, "stat=mean&reps=1e4&method=plain");
  await slide(page, "n", 0.65);
  assert.ok((await number(page, "n")) > 1000);
  await assertHoeffding(page);
  await page.mouse.up();
  await slide(page, "delta", 0.3);
  await page.mouse.up();
  assert.ok((await number(page, "delta")) < 1e-6);
  await assertHoeffding(page);

  const { scenario } = await settled(page);
  const reopened = await openLink(t, new URL(page.url()).hash.slice(1));
  assert.deepEqual((await settled(reopened)).scenario, scenario);
});

test("the axis holds still under a slider and refits on release", async (t) => {
  const page = await openLink(t, "stat=mean&reps=1e4&method=plain", { reducedMotion: "reduce" });
  await settled(page);
  const before = await axis(page);
  await slide(page, "n", 0.75);
  assert.equal(await axis(page), before);
  await page.mouse.up();
  await nextFrame(page);
  assert.notEqual(await axis(page), before);
});

test("the δ line moves by pointer and by keyboard", async (t) => {
  const page = await openLink(t, "stat=mean&reps=1e4&method=plain&pmin=1e-12");
  const tag = page.getByRole("slider", { name: "δ =" });
  await tag.press("ArrowUp");
  await nextFrame(page);
  assert.equal(await number(page, "delta"), 0.02);
  const { x, y } = await tag.boundingBox();
  await page.mouse.move(x + 10, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + 10, y + 130, { steps: 4 });
  await page.mouse.up();
  await nextFrame(page);
  assert.ok((await number(page, "delta")) < 1e-4);
  await assertHoeffding(page);
});

test("hovering reads off each curve", async (t) => {
  const page = await openLink(t, "reps=1e4&method=plain");
  await page.locator("[data-figure=tail]").hover();
  const text = await page.locator(".reading").innerText();
  const deviation = Number(text.match(/t: ([\d.]+)/)[1]);
  const read = Number(text.match(/Hoeffding\s+([\d.]+)/)[1]);
  assert.ok(Math.abs(read / Math.exp(-1000 * deviation ** 2) - 1) < 0.02, text);
});

test("bad input names its control, and the picture stays", async (t) => {
  const page = await openLink(t, "dist=normal&stat=mean&reps=1e4&method=plain", { reducedMotion: "reduce" });
  await settled(page);
  const before = await picture(page);
  await type(page, "n", "0");
  assert.match(await page.getByRole("alert").innerText(), /^Sample size n: .*from 1 to 1000000/);
  assert.equal(await picture(page), before);
  await page.locator("select[name=stat]").selectOption("gibbs-kl");
  await nextFrame(page);
  assert.match(await page.getByRole("alert").innerText(), /^Statistic: .*bounded/);
  assert.equal(await page.locator("select[name=stat]").inputValue(), "mean");
  await type(page, "n", "2,000");
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a link's text is never markup", async (t) => {
  const page = await openLink(t, "stat=%3Cimg%20src=x%3E");
  assert.match(await page.getByRole("alert").innerText(), /<img src=x>/);
  assert.equal(await page.locator("img").count(), 0);
});

test("a bound explains itself, or why it does not apply", async (t) => {
  const page = await openLink(t, "dist=normal&stat=mean&bounds=hoeffding&reps=1e4&method=plain");
  assert.match((await cells(page, "Hoeffding"))[0], /bounded/);
  await page.getByRole("button", { name: "More bounds" }).click();
  await page.getByRole("checkbox", { name: "Show Chebyshev" }).check();
  await page.getByRole("button", { name: "Chebyshev" }).click();
  await page.locator(".details math").first().waitFor();
  // σ/√δ = 10/√1000.
  assert.match(await page.locator(".details").textContent(), /0\.316/);
  assert.match(page.url(), /bounds=.*chebyshev/);
});

test("parameters, a new seed and pins go into the link", async (t) => {
  const page = await openLink(t, "dist=beta(2,5)&stat=mean&n=50&reps=1e4&method=plain");
  await type(page, "dist.b", "3");
  await page.getByRole("button", { name: "Pin curves" }).click();
  await page.getByText("Seed and axis").click();
  await page.getByRole("button", { name: "New seed" }).click();
  assert.equal((await settled(page)).mean.value, 0.4);
  assert.match(page.url(), /dist=beta\(2,3\).*seed=\d+.*pin=dist:beta\(2,3\)/);
});

test("the page and Node give the same result", async (t) => {
  const link = "dist=beta(2,5)&stat=trimmed-mean(0.1)&n=40&reps=20000&method=plain";
  assert.deepEqual(await settled(await openLink(t, link)), await analyse(link));
});

test("nothing overflows a phone or a small frame", async (t) => {
  for (const [width, height] of [
    [390, 844],
    [600, 400],
  ]) {
    const page = await openLink(t, "stat=gibbs-kl&reps=1e3&method=plain", { viewport: { width, height } });
    await settled(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
});

test("after a small drag the axis stays, and the link shows the very same picture", async (t) => {
  const page = await openLink(t, "stat=mean&reps=2000&method=plain", { reducedMotion: "reduce" });
  await settled(page);
  const before = await axis(page);
  await page.locator("input[name=n]").focus();
  for (const _ of [1, 2]) await page.keyboard.press("ArrowRight");
  await nextFrame(page);
  await settled(page);
  assert.equal(await axis(page), before);
  const link = new URL(page.url()).hash.slice(1);
  const [same, fitted] = [await openLink(t, link), await openLink(t, `${link}&axes=`)];
  await Promise.all([settled(same), settled(fitted)]);
  assert.ok((await picture(same)) === (await picture(page)), link);
  assert.notEqual(await axis(fitted), before);
  await type(page, "n", "3000");
  assert.doesNotMatch(page.url(), /axes/);
});

test("switching views leaves no nodes behind", async (t) => {
  const page = await openLink(t, "");
  const session = await page.context().newCDPSession(page);
  const nodesAfter = async (rounds) => {
    for (const view of Array(rounds).fill(["mgf", "gibbs", "interaction", "tail"]).flat()) {
      await page.evaluate(
        (hash) => Object.assign(location, { hash }).hash,
        `view=${view}&reps=100&method=plain`,
      );
      await nextFrame(page);
    }
    await settled(page);
    for (const _ of [1, 2]) await session.send("HeapProfiler.collectGarbage");
    return (await session.send("Memory.getDOMCounters")).nodes;
  };
  const [early, late] = [await nodesAfter(2), await nodesAfter(8)];
  assert.ok(late < early + 50, `${early} nodes, then ${late}`);
});
