// What the browser tests and benchmarks share.
import { mkdtempSync, writeFileSync } from "node:fs";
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

/** Waits until the first element has no work left, and returns its result. */
export async function settled(page) {
  const isIdle = () => {
    const lab = document.querySelector("concentration-lab");
    return lab.result && lab.shadowRoot.querySelector("[role=status]").ariaBusy === "false";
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
