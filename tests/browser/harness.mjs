// What the browser tests and benchmarks share.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

export const application = new URL("../../dist/index.html", import.meta.url).href;
export const script = new URL("../../dist/concentration-lab.js", import.meta.url).href;

/** The file:// URL of a course page with this body. */
export function coursePage(body, head = "") {
  const file = join(mkdtempSync(join(tmpdir(), "concentration-lab-")), "course.html");
  writeFileSync(file, `<!doctype html><meta charset="utf-8">${head}<script src="${script}"></script>${body}`);
  return pathToFileURL(file).href;
}

/** Opens a URL and waits for the first picture. `page.problems` lists errors and network requests. */
export async function open(browser, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  page.problems = [];
  page.on("pageerror", (error) => page.problems.push(error.message));
  page.on("request", (request) => /^https?:/.test(request.url()) && page.problems.push(request.url()));
  await page.goto(url);
  await page.locator("canvas").first().waitFor();
  return page;
}

/** `open` for one test, which closes the page and fails on any problem. */
export async function openFor(t, browser, url, options) {
  const page = await open(browser, url, options);
  t.after(async () => {
    await page.close();
    assert.deepEqual(page.problems, []);
  });
  return page;
}

/** Serves dist/ and these pages, by path, for one test. `site.asked` lists the requests. */
export async function serve(t, pages = {}, headers = {}) {
  const files = { "/index.html": application, "/concentration-lab.js": script };
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    const body = pages[url] ?? (files[url] && readFileSync(new URL(files[url])));
    // Like a careless host, it knows only the types of pages and style sheets.
    const type = { html: "text/html; charset=utf-8", css: "text/css" }[url.split(".").at(-1)];
    response
      .writeHead(body ? 200 : 404, { "content-type": type ?? "application/octet-stream", ...headers })
      .end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, asked };
}

/** Opens a served page for one test, which fails on any uncaught error. */
export async function visit(t, browser, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}

export const press = async (page, name) => {
  await page.getByRole("button", { name, exact: true }).click();
  await nextFrame(page);
};

/** Presses a button, and returns the path of the file that it saves. */
export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  const file = join(mkdtempSync(join(tmpdir(), "concentration-lab-")), download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

/** The scenario on screen, without waiting for its work. */
export const scenarioOf = (page) =>
  page
    .locator("concentration-lab")
    .first()
    .evaluate((lab) => lab.result.scenario);

/** Waits until the first element has no work left, and returns its result. */
export async function settled(page) {
  const isIdle = () => {
    const lab = document.querySelector("concentration-lab");
    return lab?.result && lab.shadowRoot.querySelector("[role=status]").ariaBusy === "false";
  };
  await page.waitForFunction(isIdle, undefined, { polling: 100, timeout: 120_000 });
  return page.evaluate(() => document.querySelector("concentration-lab").result);
}

export const nextFrame = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

export async function type(page, key, text) {
  const field = page.locator(`input[data-key="${key}"]`);
  await field.fill(text);
  await field.press("Enter");
  await nextFrame(page);
}

/** Presses on a slider and moves to a share of its length, leaving the button down. */
export async function slide(page, key, share) {
  const { x, y, width, height } = await page.locator(`input[type=range][name="${key}"]`).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + share * width, y + height / 2, { steps: 8 });
  await nextFrame(page);
}

/** The cells of the table's row with this name. */
export function cells(page, name) {
  return page
    .locator("tr", { has: page.getByText(name, { exact: true }) })
    .locator("td")
    .allInnerTexts();
}
