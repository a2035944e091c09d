import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { launchChromium } from "../../scripts/browser.mjs";
import { application, nextFrame, open, openFor, press, scenarioOf, settled } from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

const QUICK = "reps=2000&method=plain";

async function assertNoViolation(page, where) {
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate(() => axe.run());
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html.slice(0, 160)} ${node.any[0]?.message ?? ""}`),
  );
  assert.deepEqual(found, [], `${where}\n${found.join("\n")}`);
  assert.ok(passes.some(({ id }) => id === "color-contrast"));
}

async function inBothThemes(page, where) {
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await nextFrame(page);
    await assertNoViolation(page, `${where}, ${colorScheme}`);
  }
}

/** Every view that the navigation offers. */
async function listViews() {
  const page = await open(browser, `${application}#${QUICK}`);
  const views = await page.locator("nav button[value]").evaluateAll((all) => all.map((one) => one.value));
  await page.close();
  return new Set(["tail", ...views]);
}

const smallestType = (page) =>
  page.locator(".lab").evaluate((lab) => {
    const hasText = (it) =>
      it.matches("input[type=text], select") ||
      [...it.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    // Indices in formulas are smaller by design.
    const shown = [...lab.querySelectorAll("*:not(math *)")].filter(
      (it) => it.checkVisibility() && hasText(it),
    );
    return Math.min(...shown.map((it) => Number.parseFloat(getComputedStyle(it).fontSize)));
  });

/** Some arrow key changes the scenario: a control may be at one end of its range. */
async function movesByKeyboard(page, control) {
  const before = JSON.stringify(await scenarioOf(page));
  for (const key of ["ArrowRight", "ArrowUp", "ArrowLeft", "ArrowDown"]) {
    await control.press(key);
    if (JSON.stringify(await scenarioOf(page)) !== before) return true;
  }
  return false;
}

for (const view of await listViews()) {
  test(`${view}: no axe violation, legible type, spoken values, and every drag by keyboard`, async (t) => {
    // Until a sample is drawn, the sampling view has an empty plot.
    const drawn = view === "sampling" ? "&runs=50" : "";
    const page = await openFor(t, browser, `${application}#view=${view}&${QUICK}${drawn}`, {
      reducedMotion: "reduce",
    });
    await settled(page);
    await inBothThemes(page, view);
    assert.ok((await smallestType(page)) >= 13);

    await page.getByText("The plots as tables").click();
    await page.locator(".plotted td").first().waitFor();
    const listed = await page.locator(".plotted optgroup:has(option)").count();
    assert.equal(listed, await page.locator(".plot").count());
    await page.getByText("The plots as tables").click();

    const scenario = await scenarioOf(page);
    const sliders = await page
      .locator("input[type=range]")
      .evaluateAll((all) => all.map((one) => [one.name, one.ariaValueText]));
    for (const [key, spoken] of sliders.filter(([key]) => key in scenario)) {
      assert.equal(Number(spoken.replaceAll(",", "")), scenario[key], key);
    }
    for (const plot of await page.locator(".plot:has(.grip)").all()) {
      for (const grip of [plot.locator(".grip").first(), plot.locator(".grip").last()]) {
        assert.ok(await movesByKeyboard(page, grip), await grip.getAttribute("aria-label"));
      }
    }

    await press(page, "Present");
    await assertNoViolation(page, `${view}, presenting`);
    assert.ok((await smallestType(page)) >= 20);
  });
}

test("a plot's table holds its curve", async (t) => {
  const page = await openFor(t, browser, `${application}#stat=mean&n=50&bounds=hoeffding&${QUICK}`);
  await settled(page);
  await page.getByText("The plots as tables").press("Enter");
  await page.getByRole("combobox", { name: "Series" }).selectOption({ label: "Hoeffding" });
  await nextFrame(page);
  const rows = await page.locator(".plotted tbody tr").allInnerTexts();
  assert.ok(rows.length > 100);
  for (const [x, y] of rows.map((row) => row.split("\t")))
    assert.ok(Math.abs(Math.log(y) + 100 * x * x) < 0.002);
  await assertNoViolation(page, "table");
});

test("lessons, the editor, the dialogs and a quiet embed have no axe violation", async (t) => {
  const page = await openFor(t, browser, `${application}#lesson=hoeffding&${QUICK}`);
  await press(page, "Edit");
  await inBothThemes(page, "editor");
  for (const dialog of ["Lessons", "Share", "Keyboard shortcuts"]) {
    await press(page, dialog);
    await inBothThemes(page, dialog);
    await page.keyboard.press("Escape");
    await nextFrame(page);
    assert.ok(await page.getByRole("button", { name: dialog }).evaluate((it) => it.matches(":focus")));
  }
  const phone = { viewport: { width: 390, height: 844 } };
  await inBothThemes(await openFor(t, browser, `${application}#controls=n&${QUICK}`, phone), "quiet");
});

test("a loaded table, bars, a mixture and a typed kernel have no axe violation", async (t) => {
  const page = await openFor(t, browser, `${application}#${QUICK}&stat=u-kernel(x*y)&dist=data(1,2)`);
  const buffer = Buffer.from("a,b\n1.125,2\n3.375,4\n");
  await page.locator("input[name=data]").setInputFiles({ name: "t.csv", mimeType: "text/csv", buffer });
  await page.locator("select[name=column]").waitFor();
  await inBothThemes(page, "a table");
  for (const label of ["Values with weights", "Mixture"]) {
    await page.locator("select[name=dist]").selectOption({ label });
    await inBothThemes(page, label);
  }
});
