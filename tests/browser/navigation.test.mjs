import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../../scripts/browser.mjs";
import { manual } from "../manual.mjs";
import { application, nextFrame, openFor, scenarioOf } from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

const openAt = (t, width, height) =>
  openFor(t, browser, `${application}#n=10&reps=100&method=plain`, { viewport: { width, height } });
const documented = [...manual("views").matchAll(/^## `([a-z]+)`/gm)].map((match) => match[1]).sort();

test("at every size the menus lead to every view, and name its question", async (t) => {
  for (const [width, height] of [
    [1280, 720],
    [780, 600],
    [600, 400],
    [390, 844],
  ]) {
    const page = await openAt(t, width, height);
    const read = (entries) => entries.map((one) => [one.value, one.title || one.textContent.trim()]);
    const found = await page.locator("nav .tab:visible").evaluateAll(read);
    for (const opener of await page.locator("nav .opener:visible").all()) {
      await opener.click();
      found.push(...(await page.locator("nav .list button:visible").evaluateAll(read)));
      const list = await page.locator("nav .list:visible").boundingBox();
      assert.ok(list.x >= 0 && list.x + list.width <= width, `${width}`);
    }
    assert.deepEqual(found.map(([id]) => id).sort(), documented, `${width}`);
    for (const [id, words] of found) assert.match(words, /\w+ .*\?$/, id);
    await page.locator("nav .list button[value=ridge]:visible").click();
    await nextFrame(page);
    assert.equal((await scenarioOf(page)).view, "ridge");
    assert.equal(await page.locator("nav .list:visible").count(), 0);
  }
});

test("a menu works by keyboard, and closes on Escape, on Tab and on a press elsewhere", async (t) => {
  const page = await openAt(t, 1280, 720);
  const opener = page.getByRole("button", { name: /^Why it works/ });
  const isOpenAfter = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    await nextFrame(page);
    return (await opener.getAttribute("aria-expanded")) === "true";
  };
  await opener.focus();
  assert.ok(await isOpenAfter("ArrowDown", "ArrowDown", "ArrowUp"));
  assert.equal((await scenarioOf(page)).view, "tail");
  assert.ok(!(await isOpenAfter("Enter")));
  assert.equal((await scenarioOf(page)).view, "slack");
  assert.equal(await page.locator("nav :focus").innerText(), "Why it works: Slack");
  assert.ok(await isOpenAfter("Enter"));
  assert.ok(!(await isOpenAfter("Tab", "Escape")));
  assert.ok(!(await isOpenAfter("ArrowUp", "Tab")));
  await opener.click();
  await page.mouse.click(1100, 690);
  assert.ok(!(await isOpenAfter()));
});
