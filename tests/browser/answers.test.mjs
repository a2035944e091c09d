import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launchChromium } from "../../scripts/browser.mjs";
import { examples } from "../manual.mjs";
import { application, nextFrame, openFor, press, saved, scenarioOf, settled, type } from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

const PREDICTION = "version: 1\n# One\nscenario: stat=mean&n=100&reps=1000\nask: Where?\n\nThere.\n# Two\n";
const QUESTION = `${examples("lessons", "Questions")[0]}\n# Two\n`;

async function opened(t, text, options) {
  const page = await openFor(t, browser, application, options);
  await press(page, "Lessons");
  const file = { name: "mine.txt", mimeType: "text/plain", buffer: Buffer.from(text) };
  await page.getByLabel("Load a lesson file").setInputFiles(file);
  await page.locator(".lesson").waitFor();
  await settled(page);
  return page;
}

const field = (page) => page.getByRole("textbox", { name: "Your answer" });
const told = (page, words) => page.locator(".feedback", { hasText: words }).waitFor();
const labels = (page) => page.locator("[data-figure=tail]").getAttribute("aria-label");
const points = async (page) => ((await scenarioOf(page)).guess?.split(",").length ?? 0) / 2;

async function reply(page, text, words) {
  await field(page).fill(text);
  await field(page).press("Enter");
  await told(page, words);
}

test("the documented question takes a mistake, then Undo, the answer, Back and a reload", async (t) => {
  const page = await opened(t, QUESTION);
  assert.doesNotMatch(await page.locator(".lab").innerText(), /0\.122/);
  await reply(page, "0.1 or so", /could not be read/);
  await reply(page, "30%", /Not yet: it is not 0\.3/);
  assert.ok(await page.getByText("Solve").isVisible());
  await press(page, "Undo");
  assert.equal(await field(page).inputValue(), "0.1 or so");
  assert.doesNotMatch(await labels(page), /Hoeffding/);

  await type(page, "n", "400");
  await reply(page, "0,122", /Not yet/);
  await field(page).fill("sqrt(ln(20)/800)");
  await press(page, "Check");
  await told(page, /Right.*0\.0612/);
  assert.match(await labels(page), /Hoeffding/);
  assert.doesNotMatch(page.url(), /sqrt/);

  await press(page, "Next");
  await page.goBack();
  await told(page, /Right/);
  await page.reload();
  await told(page, /Right/);
  assert.equal(await field(page).inputValue(), "sqrt(ln(20)/800)");
  assert.match(await page.getByLabel("Step", { exact: true }).innerText(), /throws ✓/);
});

test("the editor writes an answer, a tolerance and a hint, and keeps one that it refuses", async (t) => {
  const page = await opened(t, PREDICTION);
  const write = async (name, text) => {
    await page.getByRole("textbox", { name, exact: true }).fill(text);
    await page.keyboard.press("Tab");
    await nextFrame(page);
  };
  await press(page, "Edit");
  await write("Answer", "{truth");
  assert.match(await page.getByRole("alert").innerText(), /not closed/);
  await write("Answer", "{truth}");
  await write("Tolerance", "5%");
  await write("Hint", "Nearly normal.");
  const file = readFileSync(await saved(page, "Save lesson"), "utf8");
  assert.match(file, /ask: Where\?\nanswer: \{truth\}\ntolerance: 5%\nhint: Nearly normal\.\n/);
  await reply(page, "2.326/sqrt(1200)", /Right/);
});

test("a curve sketched with the mouse is one step to undo, and outlasts the reveal, Back and a reload", async (t) => {
  const page = await opened(t, PREDICTION);
  const { x, y } = await page.locator("[data-figure=tail]").boundingBox();
  await page.mouse.click(x + 400, y + 30);
  assert.equal(await points(page), 1);
  await page.mouse.move(x + 100, y + 25);
  await page.mouse.down();
  await page.mouse.move(x + 500, y + 250, { steps: 10 });
  await page.mouse.up();
  assert.equal(await points(page), 11);
  await press(page, "Undo");
  assert.equal(await points(page), 1);
  for (const name of ["Redo", "Reveal", "Next"]) await press(page, name);
  assert.doesNotMatch(await labels(page), /Your guess/);
  await page.goBack();
  await page.reload();
  await settled(page);
  assert.match(await labels(page), /Hoeffding.*Your guess/);
  await page.mouse.click(x + 400, y + 30);
  assert.equal(await points(page), 11);
});

test("the keyboard places and moves the points of a guess", async (t) => {
  const page = await opened(t, PREDICTION);
  await page.getByRole("button", { name: "Sketch" }).press("Enter");
  for (const key of ["ArrowUp", "Enter", "ArrowDown", "ArrowDown"]) {
    await page.keyboard.press(key);
    await nextFrame(page);
  }
  const [x1, y1, x2, y2] = (await scenarioOf(page)).guess.replace("tail:", "").split(",").map(Number);
  assert.ok(x2 > x1 && y2 < y1, `${[x1, y1, x2, y2]}`);
  await press(page, "Clear the guess");
  assert.equal(await points(page), 0);
});

test("a finger scrolls past the plot until Sketch is pressed, and a tap places a point", async (t) => {
  const page = await opened(t, PREDICTION, { viewport: { width: 390, height: 600 }, hasTouch: true });
  const touch = await page.context().newCDPSession(page);
  const plot = page.locator("[data-figure=tail]");
  const stroke = async () => {
    const { x, y } = await plot.boundingBox();
    for (let step = 0; step <= 6; step++) {
      const touchPoints = [{ x: x + 320 - 2 * step, y: y + 180 - 20 * step }];
      await touch.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
      await nextFrame(page);
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await nextFrame(page);
  };
  await plot.tap({ position: { x: 200, y: 30 } });
  assert.equal(await points(page), 1);
  await page.getByRole("button", { name: "Sketch" }).tap();
  await nextFrame(page);
  await stroke();
  assert.equal(await points(page), 7);
  const { guess } = await scenarioOf(page);
  await page.getByRole("button", { name: "Sketch" }).tap();
  await nextFrame(page);
  const before = (await plot.boundingBox()).y;
  await stroke();
  assert.ok((await plot.boundingBox()).y < before);
  assert.equal((await scenarioOf(page)).guess, guess);
});
