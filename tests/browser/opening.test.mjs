// The still picture that a built or saved page shows before, or without, its script.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../../scripts/browser.mjs";
import { application, openFor, press, saved, serve, settled, type, visit } from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

const STILL = "[slot=opening]";
const NO_SCRIPTS = { javaScriptEnabled: false };
const plain = (text) => text.replace(/\s+/g, " ").trim();
const sentenceOf = async (page, selector) => plain(await page.locator(selector).last().textContent());

/** The wasm is compiled only once the test calls `start`. */
async function paused(t, url, options) {
  const page = await visit(t, browser, "about:blank", options);
  await page.addInitScript(() => {
    const [compile, started] = [WebAssembly.compile, new Promise((start) => (globalThis.start = start))];
    WebAssembly.compile = (bytes) => started.then(() => compile(bytes));
  });
  await page.goto(url);
  return page;
}

async function save(page, what) {
  await press(page, "Share");
  return pathToFileURL(await saved(page, `Save this ${what} as HTML`)).href;
}

for (const [width, height] of [
  [1280, 720],
  [1920, 1080],
  [390, 844],
]) {
  test(`at ${width}×${height} the live picture says the same, in the same place`, async (t) => {
    const page = await paused(t, application, { viewport: { width, height } });
    const still = await page.locator(`${STILL} svg:visible`).boundingBox();
    const said = await sentenceOf(page, `${STILL} p`);
    await page.evaluate(() => start());
    await settled(page);
    await page.locator(STILL).waitFor({ state: "detached" });
    const live = await page.locator("[data-figure=tail]").boundingBox();
    for (const side of ["x", "y", "width", "height"])
      assert.ok(Math.abs(still[side] - live[side]) <= 3, `${side}: ${still[side]} and ${live[side]}`);
    assert.equal(said, await sentenceOf(page, ".sentence"));
  });
}

test("a link, and a reload of what no link holds, never show the page's own picture", async (t) => {
  for (const keys of ["#n=7", "?n=7"])
    assert.equal(await (await paused(t, application + keys)).locator(STILL).count(), 0);

  const page = await paused(t, application);
  await page.evaluate(() => start());
  await settled(page);
  await type(page, "n", "7");
  await page.evaluate(() => history.replaceState(history.state, "", location.pathname));
  await page.reload();
  assert.equal(await page.locator(STILL).count(), 0);
});

test("where the wasm is forbidden, the picture stays under the reason", async (t) => {
  const site = await serve(t, {}, { "content-security-policy": "script-src 'unsafe-inline'" });
  const page = await visit(t, browser, `${site.origin}/index.html`);
  const reason = await page.getByRole("alert").boundingBox();
  assert.ok(reason.y < (await page.locator(`${STILL} svg:visible`).boundingBox()).y);
});

test("without scripts a saved page shows its own scenario, and a name stays text", async (t) => {
  const name = "</svg><img src=x></script>&lt;$a$";
  const link = `stat=mean&n=50&reps=2000&dist=${encodeURIComponent(`data(1,2,4,name="${name}")`)}`;
  const lecturer = await openFor(t, browser, `${application}#${link}`);
  await settled(lecturer);
  const page = await visit(t, browser, await save(lecturer, "scenario"), NO_SCRIPTS);
  assert.equal(await sentenceOf(page, `${STILL} p`), await sentenceOf(lecturer, ".sentence"));
  assert.match(await page.locator(`${STILL} svg:visible`).textContent(), /Hoeffding/);
  assert.ok((await page.locator("aside").innerText()).includes(name));
  assert.equal(await page.locator("img").count(), 0);
});

test("a saved lesson shows its first step, wherever it was saved", async (t) => {
  const lecturer = await openFor(t, browser, `${application}#lesson=hoeffding&step=4`);
  const file = await save(lecturer, "lesson");
  const [still, live] = [await visit(t, browser, file, NO_SCRIPTS), await openFor(t, browser, file)];
  await settled(live);
  const figures = (page, mark) =>
    page.locator(`figure:not(.inset) [${mark}]`).evaluateAll((all) => all.map((each) => each.ariaLabel));
  assert.deepEqual(await figures(still, "data-still"), await figures(live, "data-figure"));
});
