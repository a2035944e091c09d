import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { analyse } from "concentration-lab";
import { launchChromium } from "../../scripts/browser.mjs";
import { coursePage, nextFrame, open, script, settled } from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

const scenario = { dist: "bernoulli(0.05)", stat: "mean", n: 200, reps: 1e6, method: "plain" };
const attributes = Object.entries(scenario).map(([key, value]) => `${key}="${value}"`);
const element = (more = "") =>
  `<concentration-lab class="wide" ${attributes.join(" ")} ${more}></concentration-lab>`;
const set = (page, key, value) =>
  page.locator("concentration-lab").evaluate((lab, pair) => lab.setAttribute(...pair), [key, value]);

test("attributes set the scenario, a result event follows, and the page's URL is left alone", async () => {
  const url = coursePage(`${element('controls="n,delta"')}<script src="${script}"></script>`);
  const page = await open(browser, url);
  assert.deepEqual(await page.locator("input[type=range]").evaluateAll((all) => all.map((one) => one.name)), [
    "n",
    "delta",
  ]);
  assert.equal(await page.locator("select, input[type=checkbox]").count(), 0);
  await settled(page);
  const result = await page.locator("concentration-lab").evaluate(
    (lab) =>
      new Promise((resolve) => {
        lab.addEventListener("result", () => resolve(lab.result));
        lab.setAttribute("n", "400");
      }),
  );
  assert.equal(result.M, 1 / 400);
  assert.equal(page.url(), url);
  assert.deepEqual(page.problems, []);
});

test("a refused attribute applies once another mends it", async () => {
  const page = await open(browser, coursePage(element()));
  await set(page, "dist", "normal");
  await set(page, "stat", "gibbs-mean");
  assert.match(await page.getByRole("alert").innerText(), /^stat=gibbs-mean/);
  await set(page, "dist", "uniform");
  assert.match((await settled(page)).scenario.stat, /^gibbs-mean/);
  await set(page, "detla", "0.1");
  assert.match(await page.getByRole("alert").innerText(), /did you mean delta/);
});

test("an element carries on after it is moved", async () => {
  const page = await open(browser, coursePage(`${element()}<div></div>`));
  await page.evaluate(() =>
    document.querySelector("div").append(document.querySelector("concentration-lab")),
  );
  await nextFrame(page);
  await set(page, "n", "300");
  assert.deepEqual(await settled(page), await analyse({ ...scenario, n: 300 }));
});

test("where workers are forbidden, the main thread gives the same result", async () => {
  const policy = `<meta http-equiv="Content-Security-Policy" content="worker-src 'none'; style-src 'none'">`;
  const page = await open(browser, coursePage(element(), policy));
  assert.deepEqual(await settled(page), await analyse(scenario));
});

test("a worker that crashes is replaced, and the result is the same", async () => {
  const crashing = `<script>
    const post = Worker.prototype.postMessage;
    globalThis.posted = 0;
    Worker.prototype.postMessage = function (...message) {
      if (++posted !== 12) return post.apply(this, message);
      this.terminate();
      this.dispatchEvent(new ErrorEvent("error", { message: "crashed" }));
    };
  </script>`;
  const page = await open(browser, coursePage(element(), crashing));
  assert.deepEqual(await settled(page), await analyse(scenario));
  assert.ok((await page.evaluate(() => globalThis.posted)) > 12);
});
