// What goes wrong when a teaching tool meets a lecture hall or a course page. Slide decks are in deck.test.mjs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { analyse } from "concentration-lab";
import { launchChromium } from "../../scripts/browser.mjs";
import { blocksIn, examples } from "../manual.mjs";
import {
  application,
  cells,
  coursePage,
  nextFrame,
  openFor,
  press,
  scenarioOf,
  script,
  serve,
  settled,
  slide,
  type,
  visit,
} from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

const LINK = "stat=mean&n=100&reps=20000";
const expected = await analyse(LINK);
const element = (reps = 20000) =>
  `<concentration-lab stat="mean" n="100" reps="${reps}"></concentration-lab>`;
const loading = (src) => `<!doctype html><script src="${src}"></script>${element()}`;
const repsDone = (page) => page.$$eval("concentration-lab", (labs) => labs.map((lab) => lab.result.reps));

/** Counts the modules compiled, the workers started and the messages sent to them. */
const COUNTING = `<script>
  const count = (globalThis.count = { modules: 0, workers: 0, messages: 0 });
  const compile = WebAssembly.compile;
  WebAssembly.compile = (bytes) => (count.modules++, compile(bytes));
  Worker = class extends Worker {
    constructor(url) { super(url); count.workers++; }
    postMessage(...message) { count.messages++; super.postMessage(...message); }
  };
</script>`;

async function frameOf(page) {
  const frame = await (await page.waitForSelector("iframe")).contentFrame();
  await frame.locator("canvas").first().waitFor();
  return frame;
}

test("opened by double click with no network, everything works", async (t) => {
  const page = await openFor(t, browser, `${application}#${LINK}`, { offline: true });
  assert.deepEqual(await settled(page), expected);
  await press(page, "Lessons");
  await page.getByRole("button", { name: "From MGFs to Hoeffding" }).click();
  assert.equal((await settled(page)).scenario.lesson, "hoeffding");
});

// bench/slow-laptop.bench.mjs times it.
test("on a slow laptop, the first picture does not wait for any simulation", async (t) => {
  const stalled = "<script>Worker.prototype.postMessage = () => {}</script>";
  const page = await openFor(t, browser, coursePage(element(), stalled));
  assert.equal((await cells(page, "Hoeffding"))[0], Math.sqrt(Math.log(100) / 200).toPrecision(3));
  assert.match(await page.locator("[data-figure=tail]").getAttribute("aria-label"), /Hoeffding/);
  assert.deepEqual(await repsDone(page), [0]);
});

test("a host on another origin that knows no file types is asked for the script alone", async (t) => {
  const host = await serve(t);
  const course = await serve(t, { "/page.html": loading(`${host.origin}/concentration-lab.js`) });
  assert.deepEqual(await settled(await visit(t, browser, `${course.origin}/page.html`)), expected);
  assert.deepEqual(host.asked, ["/concentration-lab.js"]);
});

test("a page in another encoding shows the same text", async (t) => {
  assert.doesNotMatch(readFileSync(new URL(script), "latin1"), /[^\0-\x7f]/);
  const lesson =
    '<!doctype html><script src="concentration-lab.js"></script><concentration-lab lesson="hoeffding">';
  const site = await serve(
    t,
    { "/page.html": lesson },
    { "content-type": "text/html; charset=windows-1252" },
  );
  const page = await visit(t, browser, `${site.origin}/page.html`);
  assert.match(await page.locator(".place").textContent(), /\d · From MGFs/);
});

test("a browser that is too old is told so", async (t) => {
  const old = "<script>delete Document.prototype.adoptedStyleSheets; delete window.WebAssembly</script>";
  const page = await visit(t, browser, coursePage(element(), old));
  assert.match(await page.getByRole("alert").innerText(), /too old.*Firefox 115, Safari 16\.4 or later/);
});

test("where scripts are stripped, the iframe from Share works, in a sandbox too", async (t) => {
  const host = await serve(t);
  const lecturer = await visit(t, browser, `${host.origin}/index.html#${LINK}`);
  await press(lecturer, "Share");
  const iframe = await lecturer.getByRole("textbox", { name: "Iframe" }).inputValue();
  assert.doesNotMatch(iframe, /<script/);
  const course = await serve(t, {
    "/page.html": iframe.replace("<iframe", '<iframe sandbox="allow-scripts"'),
  });
  const frame = await frameOf(await visit(t, browser, `${course.origin}/page.html`));
  assert.deepEqual(await settled(frame), expected);
  await type(frame, "n", "50");
  assert.equal((await scenarioOf(frame)).n, 50);
  assert.ok(host.asked.every((path) => path === "/index.html"));
});

for (const controls of ["all", "n,delta"]) {
  test(`a 600×400 frame shows the sentence, the plot and a slider, with controls=${controls}`, async (t) => {
    const viewport = { width: 600, height: 400 };
    const page = await openFor(t, browser, `${application}#${LINK}&controls=${controls}`, { viewport });
    for (const part of [".sentence", "[data-figure=tail]", "input[name=n]"]) {
      const { x, y, width, height } = await page.locator(part).boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= 600 && y + height <= 400, `${part} ends at ${y + height}`);
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 600);
  });
}

test("on a site that swaps pages and loads the script twice, elements stop and start", async (t) => {
  const page = await openFor(t, browser, coursePage(element(1e10), COUNTING));
  await page.waitForFunction(() => count.messages > 20);
  await page.evaluate(() => document.body.replaceChildren());
  await page.waitForTimeout(500);
  const before = await page.evaluate(() => count.messages);
  await page.addScriptTag({ url: script });
  await page.waitForTimeout(500);
  assert.equal(await page.evaluate(() => count.messages), before);
  await page.evaluate((html) => document.body.setHTMLUnsafe(html), element());
  assert.deepEqual(await settled(page), expected);
  assert.equal(await page.evaluate(() => count.modules), 1);
});

test("an embed halfway down a page takes neither focus, scroll nor keys, and leaves URL and styles alone", async (t) => {
  const filler = '<p style="height: 2000px"></p>';
  const frame = `<iframe src="${application}#${LINK}"></iframe>`;
  const url = `${coursePage(`<button autofocus>First</button>${filler}${element()}${frame}${filler}`)}#notes`;
  const page = await openFor(t, browser, url);
  await frameOf(page);
  const state = () =>
    page.evaluate(() => ({
      focus: document.activeElement.localName,
      scroll: scrollY,
      sheets: document.styleSheets.length + document.adoptedStyleSheets.length,
    }));
  await page.keyboard.press("p");
  assert.deepEqual(await state(), { focus: "button", scroll: 0, sheets: 0 });
  await type(page, "n", "50");
  assert.equal(page.url(), url);
  assert.equal(await page.locator(".presenting").count(), 0);
});

test("a finger that lands on the plot scrolls the page", async (t) => {
  const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
  const head = '<meta name="viewport" content="width=device-width">';
  const page = await openFor(
    t,
    browser,
    coursePage(`${element()}<p style="height: 2000px"></p>`, head),
    phone,
  );
  const { y, height } = await page.locator(".grip").boundingBox();
  const cdp = await page.context().newCDPSession(page);
  // On the δ line itself, away from its tag.
  const touch = (type, up) =>
    cdp.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: type === "touchEnd" ? [] : [{ x: 250, y: y + height / 2 - up }],
    });
  await touch("touchStart", 0);
  for (const up of [20, 40, 60, 80, 100]) await touch("touchMove", up);
  await touch("touchEnd");
  await page.waitForFunction(() => scrollY > 50);
  assert.equal((await scenarioOf(page)).delta, 0.01);
});

test("a finger that scrolls from a slider leaves its value, and an opened row fits the phone", async (t) => {
  const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
  const page = await openFor(t, browser, `${application}#reps=1000&method=plain`, phone);
  const cdp = await page.context().newCDPSession(page);
  const swipe = async (right, up) => {
    const { x, y, height } = await page.locator("input[name=n]").boundingBox();
    for (const [type, share] of [
      ["touchStart", 0],
      ...[0.2, 0.4, 0.6, 0.8, 1].map((at) => ["touchMove", at]),
    ]) {
      const touchPoints = [{ x: x + 250 + share * right, y: y + height / 2 - share * up }];
      await cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await nextFrame(page);
    return (await scenarioOf(page)).n;
  };
  const dragged = await swipe(-160, 0);
  assert.ok(dragged < 100, `n = ${dragged}`);
  assert.equal(await swipe(0, 120), dragged);
  assert.ok((await page.evaluate(() => scrollY)) > 50);
  await page.getByRole("button", { name: "Weak-interaction Bernstein" }).dispatchEvent("click");
  await page.locator("dd math").first().waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("curves differ in more than colour, are thick, and have a pixel for each of a dense screen's", async (t) => {
  const recording = `<script>
    const strokes = (globalThis.strokes = {});
    const context = CanvasRenderingContext2D.prototype;
    let length, at;
    const watch = (name, note) => {
      const original = context[name];
      context[name] = function (...args) { note.apply(this, args); return original.apply(this, args); };
    };
    watch("moveTo", (...to) => { length = 0; at = to; });
    watch("lineTo", (...to) => { length += Math.hypot(to[0] - at[0], to[1] - at[1]); at = to; });
    watch("stroke", function () {
      const toCss = this.getTransform().a / devicePixelRatio;
      (strokes[this.strokeStyle] ??= []).push([length * toCss, this.lineWidth * toCss]);
    });
  </script>`;
  const gini = '<concentration-lab reps="1000"></concentration-lab>';
  const page = await openFor(t, browser, coursePage(gini, recording), { deviceScaleFactor: 2 });
  await settled(page);
  const [bitmap, css] = await page
    .locator("[data-figure=tail] canvas")
    .evaluate((it) => [it.width, it.clientWidth]);
  assert.ok(Math.abs(bitmap - 2 * css) <= 1);

  const colours = await page
    .locator("th:has(input)")
    .evaluateAll((all) => all.map((it) => getComputedStyle(it).color));
  const strokes = await page.evaluate(() => globalThis.strokes);
  const dashes = colours.map((colour) => {
    const hex = colour.match(/\d+/g).map((part) => Number(part).toString(16).padStart(2, "0"));
    // A hairline may lead from a curve to its label.
    const drawn = strokes[`#${hex.join("")}`].filter(([length, width]) => length > 60 || width > 1.2);
    assert.ok(drawn.length > 0);
    assert.ok(drawn.every(([, width]) => width > 2.95));
    const lengths = drawn.map(([length]) => Math.min(Math.round(length), 100)).sort((a, b) => a - b);
    return String([0.25, 0.75].map((share) => lengths[Math.floor(share * lengths.length)]));
  });
  assert.equal(new Set(dashes).size, 4, dashes.join("; "));
});

test("ten elements share one module and one pool, and those off screen rest", async (t) => {
  const ten = `${element()}<p style="height: 800px"></p>`.repeat(10);
  const page = await openFor(t, browser, coursePage(ten, COUNTING));
  await settled(page);
  assert.deepEqual(await repsDone(page), [20000, ...Array(9).fill(0)]);
  await page.locator("concentration-lab").last().scrollIntoViewIfNeeded();
  await page.waitForFunction(() => document.querySelector("concentration-lab:last-of-type").result.done);
  assert.deepEqual(await repsDone(page), [20000, ...Array(8).fill(0), 20000]);
  const [{ modules, workers }, cores] = await page.evaluate(() => [count, navigator.hardwareConcurrency]);
  assert.ok(modules === 1 && workers >= 1 && workers <= cores);
});

test("the documented policy is enough, and a stricter one is explained", async (t) => {
  const policy = examples("embedding", "Content-Security-Policy")[0].trim();
  const under = async (policy) => {
    const site = await serve(
      t,
      { "/page.html": loading("concentration-lab.js") },
      { "content-security-policy": policy },
    );
    const page = await visit(t, browser, "about:blank");
    await page.addInitScript(() => {
      globalThis.violations = [];
      addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective));
    });
    await page.goto(`${site.origin}/page.html`);
    return page;
  };
  const page = await under(policy);
  await page.getByRole("button", { name: "Hoeffding", exact: true }).click();
  await slide(page, "n", 0.4);
  await page.mouse.up();
  await press(page, "Share");
  await Promise.all([page.waitForEvent("download"), press(page, "PNG")]);
  await page.keyboard.press("Escape");
  await press(page, "Present");
  assert.ok(page.workers().length > 0);
  assert.deepEqual(await page.evaluate(() => violations), []);

  const strict = await under(policy.replace(" 'wasm-unsafe-eval'", ""));
  assert.match(await strict.getByRole("alert").innerText(), /wasm-unsafe-eval/);
});

test("a page themes the element with the documented CSS", async (t) => {
  const page = await openFor(
    t,
    browser,
    coursePage(element(), `<style>${examples("embedding", "Theme")[0]}</style>`),
  );
  await nextFrame(page);
  const look = await page.locator(".lab").evaluate((lab) => {
    const { backgroundColor, color, fontFamily, fontSize } = getComputedStyle(lab);
    return [backgroundColor, color, fontFamily, fontSize, lab.querySelector(".panels figure").clientHeight];
  });
  assert.deepEqual(look, ["rgb(16, 24, 32)", "rgb(242, 244, 247)", "Georgia, serif", "18px", 300]);
});

const RECIPES = {
  "Plain HTML": ([html]) => html,
  Quarto: ([markdown]) => markdown.match(/\{=html\}\n(.*)```/s)[1],
  MkDocs: ([yaml, html]) => `${html}<script src="${yaml.match(/- (\S+)/)[1]}"></script>`,
  Jupyter: ([python]) => `<iframe src=${python.match(/"https.*?"/)[0]}></iframe>`,
  "Moodle or Canvas": ([html]) => html,
};
const EMBEDS = Object.entries(RECIPES).map(([recipe, asHtml]) => [
  recipe,
  asHtml(examples("embedding", recipe)),
]);
EMBEDS.push(
  ["the README", blocksIn("../README", "html")[0]],
  ["the reference", blocksIn("reference", "html")[0]],
);
for (const [recipe, written] of EMBEDS) {
  test(`the recipe for ${recipe} gives a quiet embed`, async (t) => {
    const html = written.replace("https://example.org/lab", (await serve(t)).origin);
    const page = await visit(t, browser, `${(await serve(t, { "/page.html": html })).origin}/page.html`);
    const lab = html.includes("<iframe") ? await frameOf(page) : page;
    await lab.locator("canvas").waitFor();
    assert.equal((await scenarioOf(lab)).stat, "mean");
    assert.deepEqual(
      await lab.locator("input[type=range], select, .tools").evaluateAll((all) => all.map((it) => it.name)),
      ["n", "delta"],
    );
  });
}
