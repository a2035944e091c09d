import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../../scripts/browser.mjs";
import {
  application,
  cells,
  nextFrame,
  openFor,
  press,
  scenarioOf,
  settled,
  slide,
  type,
} from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

const COIN = "dist=bernoulli(0.5)&stat=mean&n=100&reps=2000&method=plain";
const openLink = (t, link, options) =>
  openFor(t, browser, `${application}#${link}`, { reducedMotion: "reduce", ...options });
const deltaHeight = async (page) =>
  Number(await page.getByRole("slider", { name: "δ =" }).getAttribute("aria-valuenow"));

test("one press takes the probability axis down to 1e-12, and Undo brings it back", async (t) => {
  const page = await openLink(t, COIN);
  await settled(page);
  // δ = 0.01 lies two decades down: of six, and then of twelve.
  assert.equal(await deltaHeight(page), 67);
  await press(page, "Down to 10⁻¹²");
  assert.equal(await deltaHeight(page), 83);
  assert.equal((await scenarioOf(page)).pmin, 1e-12);
  await press(page, "Undo");
  assert.equal(await deltaHeight(page), 67);
});

test("the axis makes way for a δ that its slider takes out of the frame", async (t) => {
  const page = await openLink(t, COIN);
  await settled(page);
  await slide(page, "delta", 0.25);
  assert.ok((await scenarioOf(page)).delta < 1e-6);
  assert.ok((await deltaHeight(page)) > 0);
  await page.mouse.up();
});

test("a shared row has a card for each bound and one box, and stays put when that is pressed", async (t) => {
  const page = await openLink(t, COIN);
  assert.equal(await page.getByRole("checkbox", { name: /^Show / }).count(), 2);
  await press(page, "Bounded difference");
  assert.match(await page.locator(".details").innerText(), /McDiarmid/);
  const box = page.getByRole("checkbox", { name: "Show Hoeffding" });
  const place = await box.boundingBox();
  await box.click();
  await nextFrame(page);
  assert.equal((await scenarioOf(page)).bounds, "bernstein,weak-bernstein");
  assert.equal((await box.boundingBox()).y, place.y);
});

test("a pin has a row of numbers, whose box removes it", async (t) => {
  const page = await openLink(t, COIN);
  await press(page, "Pin curves");
  await type(page, "n", "400");
  await settled(page);
  // 62 of 100 heads, and 223 of 400.
  assert.deepEqual((await cells(page, "pinned: n = 100")).slice(0, 2), ["0.120", "2.1×"]);
  await page.getByRole("checkbox", { name: "Show pinned: n = 100" }).click();
  await nextFrame(page);
  assert.equal((await scenarioOf(page)).pin, undefined);
});

test("dependence and methods are one press away, and a fold never closes under the hand", async (t) => {
  const page = await openLink(t, COIN);
  const repeat = page.locator("input[name=repeat]");
  await settled(page);
  assert.ok(!(await repeat.isVisible()) && !(await page.getByText("is simulated").isVisible()));
  await page.getByText("How this was computed").click();
  assert.ok(await page.getByText("is simulated").isVisible());
  await page.goto(`${application}#${COIN}&repeat=0.5`);
  await repeat.press("Home");
  await nextFrame(page);
  assert.equal((await scenarioOf(page)).repeat, 0);
  assert.ok(await repeat.isVisible());
});

test("the tray's tab lies within the tray, and so over no part of a picture", async (t) => {
  for (const viewport of [
    { width: 390, height: 844 },
    { width: 600, height: 400 },
  ]) {
    const page = await openLink(t, `${COIN}&view=width&dist.p=0.05`, { viewport });
    await settled(page);
    const [tab, tray] = await Promise.all(
      [".tray", ".controls"].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(tab.y >= tray.y && tab.y + tab.height <= tray.y + tray.height);
  }
});
