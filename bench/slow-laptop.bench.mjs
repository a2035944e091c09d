// Milliseconds from opening dist/index.html to its still and its first live picture, with Chromium's CPU slowed down.
import { launchChromium } from "../scripts/browser.mjs";
import { application } from "../tests/browser/harness.mjs";

/** A link has no still picture. */
const OPENINGS = { "as it opens": application, "by a link": `${application}#n=200` };

async function timesOf(browser, url, rate) {
  const page = await browser.newPage();
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate });
  await page.addInitScript(() => {
    const live = new Promise((resolve) =>
      addEventListener("result", () => resolve(performance.now()), { capture: true }),
    );
    const painted = new Promise((resolve) =>
      new PerformanceObserver((list) => {
        for (const entry of list.getEntriesByName("first-contentful-paint")) resolve(entry.startTime);
      }).observe({ type: "paint" }),
    );
    globalThis.times = Promise.all([painted, live]);
  });
  await page.goto(url);
  const [still, live] = await page.evaluate(() => globalThis.times);
  await page.close();
  return { still, live };
}

export default async function slowLaptop() {
  const browser = await launchChromium();
  const rows = {};
  for (const rate of [1, 4]) {
    for (const [name, url] of Object.entries(OPENINGS)) {
      const runs = [];
      for (let run = 0; run < 5; run++) runs.push(await timesOf(browser, url, rate));
      for (const picture of url === application ? ["still", "live"] : ["live"]) {
        const times = runs.map((run) => Math.round(run[picture])).sort((a, b) => a - b);
        rows[`${rate}× slower, ${name}, ${picture}`] = { median: times[2], worst: times[4] };
      }
    }
  }
  await browser.close();
  return rows;
}
