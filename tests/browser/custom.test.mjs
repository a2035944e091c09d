// A statistic of the reader's own, typed and declared in the page.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../../scripts/browser.mjs";
import { application, cells, openFor, press, scenarioOf, settled, type } from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

const openLink = (t, link) => openFor(t, browser, `${application}#n=50&reps=2000&method=plain&${link}`);
const field = (page, key) => page.locator(`input[data-key="${key}"]`);

test("a bad formula is marked at its place, and both its text and the picture stay", async (t) => {
  const page = await openLink(t, "stat=mean");
  await page.locator("select[name=stat]").selectOption("custom(max(x))");
  for (const [text, marked, words] of [
    ["mean(x^2) - meen(x)^2", "meen", "did you mean mean?"],
    ["max(x) - x", "x", "must stand inside"],
    ["sqrt(sum(2x))", "2x", "2*x"],
  ]) {
    await type(page, "stat.f", text);
    await page.getByRole("alert").getByText(words).waitFor();
    assert.equal(await page.locator(".excerpt mark").innerText(), marked);
    assert.equal(await field(page, "stat.f").inputValue(), text);
    assert.equal((await scenarioOf(page)).stat, "custom(max(x))");
  }
  await type(page, "stat.f", "√(sum(x²))");
  await page.locator(".controls math msqrt").waitFor();
  assert.equal(await page.locator(".excerpt").count(), 0);
  await page.reload();
  // Each square has the mean 1/3, and the root of their sum is nearly the root of its mean.
  assert.ok(Math.abs((await settled(page)).mean.value - Math.sqrt(50 / 3)) < 0.03);
});

test("a declared M brings its bound, marked as such, until a sample refutes it", async (t) => {
  const page = await openLink(t, "stat=custom(mean(x^2))");
  const bound = "Bounded difference, given your M";
  assert.equal(await page.getByText(bound).count(), 0);
  await type(page, "stat.M", "R/n");
  await settled(page);
  assert.equal((await cells(page, bound))[0], Math.sqrt(Math.log(100) / 100).toFixed(3));
  await page.getByText("which is no proof").waitFor();
  await type(page, "stat.M", "R/(2*n)");
  const refutation =
    /M = 0\.01 is refuted: with \d+ at .*, moving one observation from 0 to 1 changes f by 0\.02/;
  await page.locator(".controls").getByText(refutation).waitFor();
  assert.equal(await page.getByText(bound).count(), 0);
  await press(page, "Undo");
  await page.getByText(bound).first().waitFor();
  assert.equal(await field(page, "stat.M").inputValue(), "R/n");
});

test("a formula that fails on some samples says so under its field", async (t) => {
  const page = await openLink(t, "dist=bernoulli(0.02)&stat=custom(sum(x^2)/sum(x))");
  await page
    .locator(".controls")
    .getByText(/trial samples the formula fails: f counts as 0/)
    .waitFor();
  assert.ok(Math.abs((await settled(page)).mean.value - (1 - 0.98 ** 50)) < 1e-9);
});
