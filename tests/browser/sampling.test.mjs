import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../../scripts/browser.mjs";
import { application, coursePage, nextFrame, openFor, press, serve, settled, visit } from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

const [PURPLE, RED, GREY] = [
  [0x6b, 0x4f, 0xbb],
  [0xc4, 0x26, 0x2e],
  [0x55, 0x5e, 0x6e],
];
const STILL = { reducedMotion: "reduce" };

const openAt = (t, keys, options) => openFor(t, browser, `${application}#view=sampling&${keys}`, options);
const inLink = (page, key) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(key);
const image = (page) => page.locator("[data-figure=dots] canvas").evaluate((canvas) => canvas.toDataURL());

async function sentence(page) {
  await nextFrame(page);
  await settled(page);
  return page.locator(".sentence").innerText();
}

/** Runs in the page: the centres of the round patches of a colour on a panel's canvas. */
function discsOf([id, colour]) {
  const canvas = document
    .querySelector("concentration-lab")
    .shadowRoot.querySelector(`[data-figure=${id}] canvas`);
  const { width, height, data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const is = (at) =>
    data[4 * at + 3] > 140 && colour.every((part, k) => Math.abs(data[4 * at + k] - part) < 6);
  const [seen, discs] = [new Set(), []];
  for (let start = 0; start < width * height; start++) {
    if (seen.has(start) || !is(start)) continue;
    const patch = [start];
    seen.add(start);
    for (const at of patch)
      for (const next of [at - 1, at + 1, at - width, at + width])
        if (!seen.has(next) && is(next)) patch.push(next) && seen.add(next);
    const [xs, ys] = [patch.map((at) => at % width), patch.map((at) => Math.floor(at / width))];
    const [across, down] = [xs, ys].map((each) => Math.max(...each) - Math.min(...each) + 1);
    if (across > 5 && Math.abs(across - down) <= 2 && patch.length > 0.68 * across * down)
      discs.push([Math.min(...xs) + across / 2, Math.min(...ys) + down / 2]);
  }
  return discs;
}

const discs = (page, colour, id = "dots") => page.evaluate(discsOf, [id, colour]);

test("each press draws a sample whose coins give f, and adds one dot", async (t) => {
  const page = await openAt(t, "", STILL);
  assert.match(await sentence(page), /^Press \+1/);
  for (let runs = 1; runs <= 3; runs++) {
    await press(page, "+1");
    assert.match(await sentence(page), new RegExp(`^\\d of ${runs} sample`));
    const ones = (await discs(page, [0x1b, 0x1f, 0x27], "sample")).length;
    const label = await page.locator("[data-figure=sample]").getAttribute("aria-label");
    assert.ok(label.endsWith(`f = ${ones}/40 = ${ones / 40}`), label);
    const earlier = [...(await discs(page, GREY)), ...(await discs(page, RED))];
    assert.deepEqual([earlier.length, (await discs(page, PURPLE)).length], [runs - 1, 1]);
  }
});

test("t is dragged in either picture, and the sentence counts the dots past it", async (t) => {
  const page = await openAt(t, "runs=60", STILL);
  const middle = async (id) => {
    const { x, y, width, height } = await page.locator(`[data-figure=${id}] .grip`).boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const counts = [];
  for (const [id, by] of [
    ["dots", -95],
    ["tail", 65],
  ]) {
    const [x, y] = await middle(id);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + by, y, { steps: 5 });
    await page.mouse.up();
    const [, count, threshold] = (await sentence(page)).match(/^(\d+) of 60 .* than ([\d.]+)\.$/);
    assert.equal(inLink(page, "threshold"), threshold);
    const [[line], [below]] = [await middle("dots"), await middle("tail")];
    assert.ok(Math.abs(line - below) < 1.5 && Math.abs(line - x - by) < 5);
    const { x: left } = await page.locator("[data-figure=dots]").boundingBox();
    const all = [await discs(page, RED), await discs(page, GREY), await discs(page, PURPLE)].flat();
    assert.equal(all.filter(([across]) => left + across > line).length, Number(count));
    counts.push(Number(count));
  }
  assert.ok(counts[0] > counts[1]);
});

test("the link holds the count: Undo, a reload, Back and a fresh visit all show the same dots", async (t) => {
  const page = await openAt(t, "", STILL);
  await press(page, "+100");
  await press(page, "+1");
  const [words, picture] = [await sentence(page), await image(page)];
  const isAsBefore = async (page) => {
    assert.deepEqual([await sentence(page), inLink(page, "runs")], [words, "101"]);
    assert.ok((await image(page)) === picture);
  };
  await press(page, "Start again");
  assert.match(await sentence(page), /^Press/);
  await press(page, "Undo");
  await isAsBefore(page);
  await page.reload();
  await isAsBefore(page);
  await press(page, "Tail");
  await page.goBack();
  await isAsBefore(page);
  await isAsBefore(await openFor(t, browser, page.url(), STILL));
});

test("Play runs to a million, where dots are bars, and one Undo takes it back", async (t) => {
  const page = await openAt(t, "runs=900000");
  await settled(page);
  await press(page, "Play");
  await page.getByRole("button", { name: "Play" }).waitFor({ timeout: 120_000 });
  assert.match(await sentence(page), /^6\d,\d{3} of 1,000,000 samples/);
  assert.equal(inLink(page, "runs"), "1000000");
  assert.deepEqual(await discs(page, GREY), []);
  assert.ok(await page.getByRole("button", { name: "+1", exact: true }).isDisabled());
  await press(page, "Undo");
  assert.match(await sentence(page), / of 900,000 /);
});

test("a clicker presses +1, and in a lesson its blank-screen button does", async (t) => {
  const page = await openAt(t, "runs=5");
  for (const key of ["PageDown", "PageDown", "PageUp", "."]) await page.keyboard.press(key);
  assert.match(await sentence(page), / of 7 samples/);
  const lesson = await openFor(t, browser, `${application}#lesson=first-steps&step=3`);
  await lesson.keyboard.press("b");
  assert.match(await sentence(lesson), /^Sample 2 gives/);
});

test("the dot falls and the axis unfolds, unless motion is reduced", async (t) => {
  for (const reducedMotion of ["no-preference", "reduce"]) {
    const page = await openAt(t, "runs=5&bounds=hoeffding", { reducedMotion });
    await settled(page);
    // Frames come at set times, however busy the machine.
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    const film = async (act, look) => {
      await act.dispatchEvent("click");
      const frames = [];
      for (const wait of [400, 150, 900]) frames.push(await page.clock.runFor(wait).then(look));
      return frames;
    };
    const fall = await film(
      page.getByText("+1", { exact: true }),
      async () => (await discs(page, PURPLE))[0][1],
    );
    const height = async () => (await page.locator("[data-figure=tail] .grip").boundingBox()).y;
    await page.evaluate(() => document.querySelector("concentration-lab").setAttribute("threshold", "0"));
    const rise = await film(page.getByLabel("Logarithmic axis"), height);
    const isMoving = reducedMotion !== "reduce";
    assert.deepEqual([fall[0] < fall[1], fall[1] < fall[2]], [isMoving, isMoving], `${fall}`);
    assert.deepEqual([rise[0] > rise[1], rise[1] > rise[2]], [isMoving, isMoving], `${rise}`);
  }
});

test("the truth, a bound and the radii are added one by one, and lead to the tail view", async (t) => {
  const page = await openAt(t, "runs=200");
  for (const label of ["The true tail", "Hoeffding", "Where each curve reaches", "Logarithmic axis"])
    await page.getByRole("checkbox", { name: label }).check();
  // P(Bin(40, 0.3) > 16), exp(−80 × 0.11²) and √(ln 100 / 80).
  assert.match(await sentence(page), /true chance is 6\.3%\. Hoeffding promises at most 38%/);
  assert.match(await page.locator("[data-figure=dots]").getAttribute("aria-label"), /Hoeffding 0\.240/);
  await press(page, "Go on to the tail view");
  const { view, dist, n, bounds } = (await settled(page)).scenario;
  assert.deepEqual([view, dist, n, bounds], ["tail", "bernoulli(0.3)", 40, "hoeffding"]);
});

test("first-steps can be answered from its pictures, on a phone", async (t) => {
  const viewport = { width: 390, height: 844 };
  const page = await openFor(t, browser, `${application}#lesson=first-steps&step=2`, { viewport, ...STILL });
  await settled(page);
  const ones = (await discs(page, [0x1b, 0x1f, 0x27], "sample")).length;
  for (const [step, reply] of [
    [2, `${ones}/20`],
    [8, "0.05"],
    [10, "exp(-2)"],
    [11, "600"],
  ]) {
    await page.getByLabel("Step", { exact: true }).selectOption(String(step));
    await nextFrame(page);
    await page.getByPlaceholder("Your answer").fill(reply);
    await press(page, "Check");
    await page.locator(".lesson:not(.asking)").waitFor();
  }
});

test("a frame of 600 × 400 shows a whole picture in every step of first-steps", async (t) => {
  const page = await openFor(t, browser, `${application}#lesson=first-steps`, {
    viewport: { width: 600, height: 400 },
  });
  const steps = page.getByLabel("Step", { exact: true });
  for (let index = 0; index < (await steps.locator("option").count()); index++) {
    await steps.selectOption({ index });
    await nextFrame(page);
    const { y, height } = await page.locator(`[data-figure=${index < 2 ? "sample" : "dots"}]`).boundingBox();
    const controls = await page.locator(".controls").boundingBox();
    assert.ok(height >= 150 && y + height <= controls.y + 1 && controls.y < 360, `step ${index + 1}`);
  }
});

test("a first visit offers the first lesson, once, and never over a link or in an embed", async (t) => {
  const { origin } = await serve(t, {
    "/frame.html": '<iframe src="index.html" width="900" height="600"></iframe>',
  });
  const page = await visit(t, browser, "about:blank");
  const offers = async (url, frame = () => page) => {
    await page.goto("about:blank");
    await page.goto(url);
    await frame().locator("canvas").first().waitFor();
    return frame().locator(".offer").count();
  };
  assert.equal(await offers(`${origin}/index.html#n=50`), 0);
  assert.equal(await offers(`${origin}/frame.html`, () => page.frameLocator("iframe")), 0);
  assert.equal(await offers(coursePage("<concentration-lab></concentration-lab>")), 0);
  assert.equal(await offers(`${origin}/index.html`), 1);
  await press(page, "Take the first steps");
  assert.deepEqual([inLink(page, "lesson"), await page.locator(".offer").count()], ["first-steps", 0]);
  assert.equal(await offers(`${origin}/index.html`), 0);

  const declining = await openFor(t, browser, application);
  await settled(declining);
  const table = () => declining.locator("table").first().boundingBox();
  const before = await table();
  await press(declining, "No, thanks");
  assert.deepEqual([await declining.locator(".offer").count(), await table()], [0, before]);
});
