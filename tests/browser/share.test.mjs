import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { analyse, describe, figure } from "concentration-lab";
import { launchChromium } from "../../scripts/browser.mjs";
import { application, coursePage, openFor, press, saved, serve, settled, type, visit } from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

const LINK = "dist=beta(2,5)&stat=mean&n=40&reps=5000";
const field = (page, name) => page.getByRole("textbox", { name });

test("the link and the element give this very scenario, at the address that the lecturer names", async (t) => {
  const [host, expected] = [await serve(t), await analyse(`${LINK}&delta=0.2`)];
  const page = await openFor(t, browser, `${application}#${LINK}`, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await type(page, "delta", "0.2");
  await press(page, "Share");
  assert.match(await page.getByRole("dialog").innerText(), /works only on this computer/);
  await field(page, "Where students").fill(`${host.origin}/index.html`);
  await press(page, "Copy: Link");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.deepEqual(await settled(await visit(t, browser, link)), expected);
  const course = await serve(t, {
    "/page.html": `<!doctype html>${await field(page, "Element").inputValue()}`,
  });
  assert.deepEqual(await settled(await visit(t, browser, `${course.origin}/page.html`)), expected);
});

test("the HTML file carries data too long for a link, and can be saved again", async (t) => {
  const values = Array.from({ length: 5000 }, (_, i) => ((i * 7919) % 10007) / 100);
  const scenario = { dist: `data(${values})`, stat: "mean", n: 30, reps: 2000, method: "plain" };
  const attributes = Object.entries(scenario).map(([key, value]) => `${key}="${value}"`);
  let page = await openFor(
    t,
    browser,
    coursePage(`<concentration-lab ${attributes.join(" ")}></concentration-lab>`),
  );
  for (const n of [31, 32]) {
    await type(page, "n", String(n));
    await press(page, "Share");
    assert.match(await page.getByRole("dialog").innerText(), /too long for a link/);
    const file = await saved(page, "Save this scenario as HTML");
    page = await openFor(t, browser, pathToFileURL(file).href, { offline: true });
    await page.reload();
    assert.deepEqual(await settled(page), await analyse({ ...scenario, n }));
  }
});

test("Export gives the API's SVG and CSV, and a PNG of that SVG", async (t) => {
  const page = await openFor(t, browser, `${application}#${LINK}`);
  await settled(page);
  await press(page, "Share");
  const svg = await figure(LINK);
  assert.equal(readFileSync(await saved(page, "SVG"), "utf8"), svg);
  assert.equal(readFileSync(await saved(page, "CSV"), "utf8"), (await describe(LINK)).csv);

  const png = readFileSync(await saved(page, "PNG"));
  const [, width, height] = svg.match(/width="(\d+)" height="(\d+)"/);
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [2 * width, 2 * height]);
  const hoeffdingPixels = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
      return pixels.filter((abgr) => abgr === 0xff006f94).length;
    },
    [...png],
  );
  assert.ok(hoeffdingPixels > 2000);
});
