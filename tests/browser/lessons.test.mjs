import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../../scripts/browser.mjs";
import { examples } from "../manual.mjs";
import {
  application,
  coursePage,
  nextFrame,
  openFor,
  press,
  saved,
  scenarioOf,
  settled,
  type,
} from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

const [EXAMPLE] = examples("lessons", "An example");
const prose = (page) => page.locator(".prose").innerText();
const hoeffding = (n) => Math.sqrt(Math.log(20) / (2 * n)).toPrecision(3);

async function load(page, text) {
  await press(page, "Lessons");
  const file = { name: "mine.txt", mimeType: "text/plain", buffer: Buffer.from(text) };
  await page.getByLabel("Load a lesson file").setInputFiles(file);
  await page.locator(".lesson, [role=alert]").first().waitFor();
}

async function write(page, label, text) {
  await page.getByRole("textbox", { name: label, exact: true }).fill(text);
  await page.keyboard.press("Tab");
  await nextFrame(page);
}

test("the documented lesson quotes live numbers, and asks before it reveals", async (t) => {
  const page = await openFor(t, browser, application);
  await load(page, EXAMPLE);
  assert.ok((await prose(page)).includes(hoeffding(100)));
  await type(page, "n", "300");
  assert.ok((await prose(page)).includes(hoeffding(300)));

  await page.keyboard.press("PageDown");
  await settled(page);
  assert.match(await prose(page), /^Predict\./);
  assert.doesNotMatch(await page.locator("[data-figure=tail]").getAttribute("aria-label"), /Hoeffding/);
  await page.keyboard.press("PageDown");
  await nextFrame(page);
  assert.ok((await prose(page)).includes(hoeffding(400)));
  assert.equal(await page.locator(".prose math").count(), 1);
});

test("a step says so when the reader has left the picture that it is about", async (t) => {
  const page = await openFor(t, browser, `${application}#lesson=hoeffding&step=2&reps=1000&n=50`);
  assert.doesNotMatch(await page.locator(".lesson").innerText(), /another picture/);
  await page.locator("select[name=stat]").selectOption("median");
  await press(page, "Back to it");
  assert.equal(new URL(page.url()).hash, "#lesson=hoeffding&step=2");
});

test("the documented element carries a lesson of its own", async (t) => {
  const page = await openFor(t, browser, coursePage(examples("lessons", "In a course page")[0]));
  assert.equal(await prose(page), `Hoeffding allows ${hoeffding(100)}.`);
});

test("a lecturer adds pictures as steps, writes, reloads, saves and loads again", async (t) => {
  const page = await openFor(t, browser, `${application}#stat=mean&n=100&delta=0.05&reps=1000`);
  const warnings = [];
  page.on("dialog", (dialog) => warnings.push(dialog.type()) && dialog.accept());
  await press(page, "Lessons");
  await page.getByRole("dialog").getByRole("button", { name: "Add this picture as a step" }).click();
  await write(page, "Lesson title", "Week 3");
  await write(page, "Text", "It costs $5");
  assert.equal(await prose(page), "It costs $5");
  await write(page, "Text", "Hoeffding says {hoeffding}.");
  await type(page, "n", "900");
  await press(page, "Add this picture as a step");
  await page.getByRole("textbox", { name: "Text", exact: true }).fill("Now {hoeffding}.");
  // A slow click, straight from the text: the preview appears in between.
  await page.getByRole("button", { name: "Move earlier" }).click({ delay: 300 });
  await press(page, "Move later");

  await page.reload();
  assert.deepEqual(warnings, ["beforeunload"]);
  assert.equal(await prose(page), `Now ${hoeffding(900)}.`);
  await press(page, "Edit");
  const file = await saved(page, "Save lesson");
  assert.match(file, /week-3\.txt$/);

  const colleague = await openFor(t, browser, application);
  await load(colleague, readFileSync(file));
  assert.equal(await prose(colleague), `Hoeffding says ${hoeffding(100)}.`);
  await press(colleague, "Next");
  assert.equal(await prose(colleague), `Now ${hoeffding(900)}.`);
});

test("a lesson retaken in another view survives a reload, still unsaved, and its file loads", async (t) => {
  const page = await openFor(t, browser, `${application}#lesson=hoeffding&step=4`);
  const warnings = [];
  page.on("dialog", (dialog) => warnings.push(dialog.type()) && dialog.accept());
  for (const name of ["Edit", "Tail", "Use this picture here"]) await press(page, name);
  await page.getByRole("textbox", { name: "Text", exact: true }).fill("On {0,1}: $$e^x$$");
  for (const _ of [1, 2]) {
    await page.reload();
    await press(page, "Edit");
  }
  assert.deepEqual(warnings, ["beforeunload", "beforeunload"]);
  assert.match(await prose(page), /^On \{0,1\}:/);
  assert.equal(await page.locator(".prose math").count(), 1);
  const file = await saved(page, "Save lesson");
  await page.reload();
  assert.equal(warnings.length, 2);

  const colleague = await openFor(t, browser, application);
  await load(colleague, readFileSync(file));
  await colleague.getByLabel("Step", { exact: true }).selectOption("4");
  assert.equal((await scenarioOf(colleague)).view, "tail");
});

test("text that is being typed when Back is pressed goes to its own step", async (t) => {
  const page = await openFor(t, browser, application);
  await load(page, EXAMPLE);
  for (const name of ["Next", "Reveal", "Edit"]) await press(page, name);
  await page.getByRole("textbox", { name: "Text", exact: true }).fill("Half written");
  await page.goBack();
  await nextFrame(page);
  assert.match(await prose(page), /^With 100 throws/);
  for (const name of ["Next", "Reveal"]) await press(page, name);
  assert.equal(await prose(page), "Half written");
});

test("the editor keeps text that it refuses, and does not save without it", async (t) => {
  const page = await openFor(t, browser, `${application}#lesson=hoeffding&step=2`);
  page.on("download", () => assert.fail("the lesson was saved"));
  const field = page.getByRole("textbox", { name: "Controls when presenting" });
  await press(page, "Edit");
  await field.fill("n,detla");
  for (const name of ["Move later", "Save lesson", "Done"]) await press(page, name);
  assert.equal(await field.inputValue(), "n,detla");
  assert.match(await page.locator(".editor").getByRole("alert").innerText(), /did you mean delta/);
  assert.equal((await scenarioOf(page)).step, 2);
});

test("a handout opens at its start, and a reload shows its corrections", async (t) => {
  const page = await openFor(t, browser, application);
  await load(page, EXAMPLE);
  for (const name of ["Next", "Reveal", "Share"]) await press(page, name);
  const file = await saved(page, "Save this lesson as HTML");
  const student = await openFor(t, browser, pathToFileURL(file).href);
  assert.match(await prose(student), /^With 100 throws/);
  writeFileSync(file, readFileSync(file, "utf8").replace("With {n} throws", "After {n} throws"));
  await student.reload();
  assert.match(await prose(student), /^After 100 throws/);
});

test("a lesson's file may be dropped on a view, whether or not that takes tables", async (t) => {
  for (const link of ["view=tail", "view=union&predictors=thresholds"]) {
    const page = await openFor(t, browser, `${application}#${link}`);
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "mine.txt"));
      return transfer;
    }, EXAMPLE);
    await page.locator(".picture").dispatchEvent("drop", { dataTransfer });
    assert.match(await prose(page), /^With 100 throws/);
  }
});

test("a bad file is refused by name, and the picture stays", async (t) => {
  const page = await openFor(t, browser, `${application}#n=30&reps=1000`);
  await load(page, EXAMPLE.replace("version: 1", "version: 2"));
  assert.match(await page.getByRole("alert").innerText(), /^mine\.txt: the lesson has version 2/);
  assert.equal((await scenarioOf(page)).n, 30);
});

test("a lesson's text stays text, in the page and in the saved HTML", async (t) => {
  const markup = `"></title></script><img src=x onerror="throw 1"><!--&amp;`;
  const tex = String.raw`$\href{javascript:throw 1}{x}$ $\includegraphics{x}$ $\text{<img src=x>}$`;
  const page = await openFor(t, browser, application);
  await load(
    page,
    `version: 1\ntitle: ${markup}\n# ${markup}\nscenario: reps=1000\n\n${markup} ${tex}\n# Second`,
  );
  await press(page, "Share");
  const copy = await openFor(t, browser, pathToFileURL(await saved(page, "Save this lesson as HTML")).href);
  assert.equal(await copy.title(), markup);
  for (const each of [page, copy]) {
    assert.ok((await prose(each)).startsWith(markup));
    assert.equal(await each.locator("img, [href]:not(link)").count(), 0);
    assert.deepEqual(await each.locator(".lesson option").allInnerTexts(), [`1. ${markup}`, "2. Second"]);
  }
});

test("every starting point of the gallery opens", async (t) => {
  const page = await openFor(t, browser, application);
  const gallery = readFileSync(new URL("../../lessons/gallery.txt", import.meta.url), "utf8");
  const entries = [...gallery.matchAll(/^# (.*)\nscenario: (.*)/gm)];
  assert.ok(entries.length > 1);
  for (const [, heading, link] of entries) {
    await press(page, "Lessons");
    await page
      .getByRole("dialog")
      .getByRole("button", { name: new RegExp(`^${heading}`) })
      .click();
    assert.equal((await scenarioOf(page)).view, new URLSearchParams(link).get("view") ?? "tail");
    assert.deepEqual(
      new Set(new URLSearchParams(new URL(page.url()).hash.slice(1)).keys()),
      new Set(new URLSearchParams(link).keys()),
    );
  }
});
