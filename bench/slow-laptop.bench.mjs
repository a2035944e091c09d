// Milliseconds from opening dist/index.html to the first picture, with Chromium's CPU slowed down.
import { launchChromium } from "../scripts/browser.mjs";
import { application } from "../tests/browser/harness.mjs";

export default async function slowLaptop() {
  const browser = await launchChromium();
  const rows = {};
  for (const rate of [1, 4]) {
    const times = [];
    for (let run = 0; run < 5; run++) {
      const page = await browser.newPage();
      await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate });
      await page.addInitScript(() => {
        globalThis.firstPicture = new Promise((resolve) =>
          addEventListener("result", () => resolve(performance.now()), { capture: true }),
        );
      });
      await page.goto(application);
      times.push(Math.round(await page.evaluate(() => globalThis.firstPicture)));
      await page.close();
    }
    times.sort((a, b) => a - b);
    rows[`${rate}× slower`] = { median: times[2], worst: times[4] };
  }
  await browser.close();
  return rows;
}
