// The main flow in Firefox, and the same numbers in Firefox, Chromium and Node.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { analyse, describe } from "concentration-lab";
import { launchChromium, launchFirefox } from "../../scripts/browser.mjs";
import { application, nextFrame, openFor, settled } from "./harness.mjs";

const downloads = mkdtempSync(join(tmpdir(), "concentration-lab-"));
const firefox = await launchFirefox({ "browser.download.folderList": 2, "browser.download.dir": downloads });
const chromium = await launchChromium();
after(() => Promise.all([firefox.close(), chromium.close()]));

const inside = (selector) => `concentration-lab >>> ${selector}`;
const textOf = (page, selector) => page.$eval(inside(selector), (part) => part.textContent.trim());

async function openInFirefox(t, url) {
  const page = await firefox.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.setViewport({ width: 1280, height: 720 });
  await page.goto(url, { timeout: 120_000 });
  await page.waitForFunction(() => document.querySelector("concentration-lab").result, { polling: 100 });
  return page;
}

async function finished(page) {
  const isIdle = () => {
    const lab = document.querySelector("concentration-lab");
    return lab.result && lab.shadowRoot.querySelector("[role=status]").ariaBusy === "false";
  };
  await page.waitForFunction(isIdle, { polling: 100, timeout: 120_000 });
  return JSON.parse(
    await page.evaluate(() => JSON.stringify(document.querySelector("concentration-lab").result)),
  );
}

async function press(page, label) {
  for (const button of await page.$$(inside("button"))) {
    if (await button.evaluate((it, label) => it.textContent.startsWith(label), label)) {
      await button.click();
      return nextFrame(page);
    }
  }
  assert.fail(`no button "${label}"`);
}

for (const link of [
  "dist=beta(2,5)&stat=u-gini&n=60&reps=20000",
  "dist=lognormal&stat=trimmed-mean(0.1)&n=40&side=both&reps=20000&seed=7&method=plain",
  "stat=gibbs-free-energy(1,loss=threshold)&n=30&reps=5000&method=plain",
]) {
  test(`${link} gives the same numbers in Firefox, Chromium and Node`, async (t) => {
    const [url, inNode] = [`${application}#${link}`, await analyse(link)];
    assert.deepEqual(await finished(await openInFirefox(t, url)), JSON.parse(JSON.stringify(inNode)));
    assert.deepEqual(await settled(await openFor(t, chromium, url)), inNode);
  });
}

test("in Firefox: drag a slider, save the scenario, open the saved file, and present a lesson", async (t) => {
  const page = await openInFirefox(t, `${application}#stat=mean&reps=10000`);
  const { x, y, width, height } = await (await page.$(inside("input[name=n]"))).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 4, y + height / 2, { steps: 5 });
  await page.mouse.up();
  const result = await finished(page);
  assert.ok(result.scenario.n < 200);
  const link = await page.evaluate(() => location.hash);
  assert.equal(await textOf(page, ".sentence"), (await describe(link)).sentence);

  await press(page, "Share");
  await press(page, "Save this scenario");
  const file = join(downloads, "concentration-lab.html");
  const isSaved = () => existsSync(file) && readFileSync(file, "utf8").endsWith("</script>\n");
  for (let tries = 0; tries < 300 && !isSaved(); tries++) await setTimeout(100);
  const copy = await openInFirefox(t, pathToFileURL(file).href);
  assert.deepEqual(await finished(copy), result);

  await press(copy, "Lessons");
  await press(copy, "From MGFs");
  await press(copy, "Present");
  await copy.keyboard.press("PageDown");
  assert.equal((await finished(copy)).scenario.step, 2);
  assert.ok(
    await copy.$eval(inside(".prose"), (it) => Number.parseFloat(getComputedStyle(it).fontSize) >= 20),
  );
});
