import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../../scripts/browser.mjs";
import { manual } from "../manual.mjs";
import {
  application,
  coursePage,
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

const openLink = (t, link) => openFor(t, browser, `${application}#${link}&reps=2000&method=plain`);
const sliders = (page) => page.locator("input[type=range]").evaluateAll((all) => all.map((one) => one.name));
const curves = async (page) =>
  (await page.locator("[data-figure=tail]").getAttribute("aria-label")).match(
    /Hoeffding|Bernstein|Truth|pinned: [^,]*/g,
  ) ?? [];

async function key(page, ...keys) {
  for (const each of keys) await page.keyboard.press(each);
  await nextFrame(page);
}

test("presenting takes the screen and keeps only the sliders in use", async (t) => {
  const page = await openLink(t, "dist=beta(2,5)");
  await type(page, "dist.b", "3");
  await press(page, "Present");
  await page.waitForFunction(() => document.fullscreenElement?.localName === "concentration-lab");
  assert.deepEqual(await sliders(page), ["dist.b", "n", "delta"]);
  assert.equal(await page.locator("table").count(), 0);
  await key(page, "s", "t");
  assert.ok((await sliders(page)).includes("dist.a"));
  assert.ok((await page.locator("table").count()) > 0);

  await page.evaluate(() => document.exitFullscreen());
  await page.getByRole("button", { name: "Present" }).waitFor();
});

test("curves are revealed one at a time, and the sentence keeps the answer until the last", async (t) => {
  const page = await openLink(t, "stat=mean&n=50&bounds=hoeffding,bernstein");
  await settled(page);
  await key(page, "p", "c");
  assert.deepEqual(await curves(page), []);
  await key(page, "PageDown");
  assert.deepEqual(await curves(page), ["Truth"]);
  await press(page, "Next curve");
  assert.deepEqual(await curves(page), ["Hoeffding", "Truth"]);
  assert.equal(await page.getByRole("status").innerText(), "How likely is a deviation of t?");
  assert.match(page.url(), /reveal=2/);
  await key(page, "c");
  assert.equal((await curves(page)).length, 3);
  assert.match(await page.getByRole("status").innerText(), /The best bound shown says/);
});

test("pinned curves stay as ghosts until they are cleared", async (t) => {
  const page = await openLink(t, "stat=mean&n=50");
  await key(page, "p", "g");
  await type(page, "n", "200");
  await settled(page);
  assert.ok((await curves(page)).includes("pinned: n = 50"));
  await page.locator("input[name=n]").focus();
  await key(page, "x");
  assert.ok(!(await curves(page)).includes("pinned: n = 50"));
});

test("Zoom shows each panel alone, and another view shows all of its own", async (t) => {
  const page = await openLink(t, "view=mgf");
  const panels = () =>
    page.locator(".panels .plot").evaluateAll((all) => all.map((one) => one.dataset.figure));
  const all = await panels();
  assert.equal(all.length, 3);
  await press(page, "Present");
  for (const expected of [[all[0]], [all[1]], [all[2]], all, [all[0]]]) {
    await press(page, "Zoom");
    assert.deepEqual(await panels(), expected);
  }
  await press(page, "Tail");
  assert.equal((await scenarioOf(page)).panels, undefined);
});

test("a whole drag is one step to undo, and reset returns to what was opened", async (t) => {
  const page = await openLink(t, "stat=mean&n=50");
  const state = async () => [(await scenarioOf(page)).n, (await scenarioOf(page)).delta];
  await type(page, "delta", "0.2");
  await slide(page, "n", 0.7);
  await page.mouse.up();
  const dragged = await state();
  await press(page, "Reset");
  assert.deepEqual(await state(), [50, 0.01]);
  await key(page, "Control+z");
  assert.deepEqual(await state(), dragged);
  await key(page, "u");
  assert.deepEqual(await state(), [50, 0.2]);
  await key(page, "u", "u");
  assert.deepEqual(await state(), [50, 0.01]);
  assert.ok(await page.getByRole("button", { name: "Undo" }).isDisabled());
});

test("? lists the shortcuts, and typing sets none off", async (t) => {
  const page = await openLink(t, "stat=mean");
  await key(page, "?");
  const documented = [...manual("teaching").matchAll(/^\| (.) \|/gm)].map((match) => match[1]);
  assert.deepEqual((await page.locator("dialog dt").allInnerTexts()).slice(3), documented);
  await key(page, "Escape");
  await page.locator("[data-key=n]").focus();
  await key(page, "p", "l", "?");
  assert.equal(await page.locator("dialog, .presenting").count(), 0);
});

test("the tool bar leaves its room to the picture, and returns for the pointer and for Tab", async (t) => {
  const page = await openLink(t, "stat=mean");
  const hasOpacity = (opacity) =>
    page.waitForFunction((wanted) => {
      const bar = document.querySelector("concentration-lab").shadowRoot.querySelector("header");
      return getComputedStyle(bar).opacity === wanted;
    }, opacity);
  await page.mouse.move(600, 400);
  await key(page, "p");
  await hasOpacity("0");
  assert.ok((await page.locator(".picture").boundingBox()).y < 15);
  await page.mouse.move(600, 2);
  await hasOpacity("1");
  await press(page, "Hide curves");
  await page.mouse.move(600, 400);
  await hasOpacity("0");
  await key(page, "Tab");
  await hasOpacity("1");
});

test("a step's theorem has a line to itself when presenting, and only then", async (t) => {
  const lesson = "version: 1\n# One\nscenario: stat=mean\n\nWe have $$P ≤ e^{-2nt^2}$$, so it is small.";
  const page = await openFor(
    t,
    browser,
    coursePage(`<concentration-lab lesson-text="${lesson}"></concentration-lab>`),
  );
  const lines = async () => {
    const [paragraph, theorem] = await Promise.all(
      [".prose p", ".prose math"].map((part) => page.locator(part).boundingBox()),
    );
    return {
      above: theorem.y - paragraph.y > 20,
      below: paragraph.y + paragraph.height - theorem.y - theorem.height > 20,
    };
  };
  assert.deepEqual(await lines(), { above: false, below: false });
  await press(page, "Present");
  assert.deepEqual(await lines(), { above: true, below: true });
  assert.match(await page.locator(".displayed").innerText(), /,$/);
});
