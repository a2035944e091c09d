import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { analyse, describe, figure } from "concentration-lab";
import { launchChromium } from "../../scripts/browser.mjs";
import {
  application,
  coursePage,
  nextFrame,
  openFor,
  press,
  saved,
  serve,
  settled,
  type,
  visit,
} from "./harness.mjs";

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

test("the script's address is right however the application's is typed", async (t) => {
  const page = await openFor(t, browser, `${application}#${LINK}`);
  await press(page, "Share");
  for (const [typed, link, folder] of [
    [
      "https://example.org/lab/index.html?v=2#n=5",
      "https://example.org/lab/index.html?v=2",
      "https://example.org/lab/",
    ],
    ["https://example.org/lab/", "https://example.org/lab/", "https://example.org/lab/"],
    ["https://example.org/lab-0.1", "https://example.org/lab-0.1", "https://example.org/lab-0.1/"],
    ["https://example.org", "https://example.org", "https://example.org/"],
    [" example.org/~a.b/lab ", "https://example.org/~a.b/lab", "https://example.org/~a.b/lab/"],
    ["www.example.org:8443", "https://www.example.org:8443", "https://www.example.org:8443/"],
    ["//example.org/lab.htm", "https://example.org/lab.htm", "https://example.org/"],
    ["localhost:8080", "http://localhost:8080", "http://localhost:8080/"],
    ["/lab", "/lab", "/lab/"],
    ["../lab/index.html", "../lab/index.html", "../lab/"],
    ["index.html", "index.html", ""],
  ]) {
    await field(page, "Where students").fill(typed);
    await nextFrame(page);
    assert.equal(await field(page, "Where students").inputValue(), typed);
    assert.equal((await field(page, "Link").inputValue()).split("#")[0], link);
    assert.equal((await field(page, "Element").inputValue()).split('"')[1], `${folder}concentration-lab.js`);
  }
});

test("the page, and a page saved from it, carry the notices of all that they hold", async (t) => {
  const read = (path) => readFileSync(new URL(path, application), "utf8");
  const page = await openFor(t, browser, `${application}#${LINK}`);
  await press(page, "Share");
  const copy = readFileSync(await saved(page, "Save this scenario as HTML"), "utf8");
  const crates = read("../Cargo.toml")
    .split("[dependencies]")[1]
    .split("\n[")[0]
    .match(/^[\w-]+(?= =)/gm);
  const files = [
    "LICENSE",
    ...["temml", "lit-html", "comlink"].map((name) => `node_modules/${name}/LICENSE`),
  ];
  const words = (text) => text.replace(/\s+/g, " ").trim();
  for (const text of [read("index.html"), read("browser.js"), read("LICENSES.txt"), copy].map(words)) {
    for (const name of [...crates, "libm", "xz-decompress"])
      assert.ok(text.match(`(==|,) ${name} \\d`), name);
    for (const file of files) assert.ok(text.includes(words(read(`../${file}`))), file);
    // The holders of plotters, of roots, and of the allocator inside xz-decompress.
    for (const holder of ["Hao Hou", "Mikhail Vorotilov", "Igalia"]) assert.ok(text.includes(holder), holder);
  }
});

test("Export saves one panel at a chosen size, and keeps a size that it refuses", async (t) => {
  const link = "view=mgf";
  const page = await openFor(t, browser, `${application}#${link}`);
  await settled(page);
  await press(page, "Share");
  await page.getByRole("combobox", { name: "Panel" }).selectOption("tilted");
  await page.getByLabel("Sentence and notes").uncheck();
  await page.getByLabel("Height").fill("300");
  await page.getByLabel("Width").fill("12 ells");
  await press(page, "TikZ");
  assert.match(await page.getByRole("alert").innerText(), /^width=12 ells: must be/);
  await page.getByLabel("Width").fill("5in");
  for (const name of ["Close", "Share"]) await press(page, name);
  const options = { format: "tikz", panel: "tilted", sentence: false, width: 480, height: 300 };
  assert.equal(readFileSync(await saved(page, "TikZ"), "utf8"), await figure(link, options));
  assert.equal(await page.getByRole("alert").count(), 0);
  const png = readFileSync(await saved(page, "PNG"));
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [960, 600]);
});
