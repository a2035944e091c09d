import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../../scripts/browser.mjs";
import { application, cells, nextFrame, openFor, press, scenarioOf, settled, type } from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

const COIN = "dist=bernoulli(0.5)&stat=mean&n=100&reps=2000&method=plain";
const openLink = (t, link) => openFor(t, browser, `${application}#${link}`, { reducedMotion: "reduce" });
const field = (page) => page.locator("input[data-key=claim]");

async function sentence(page) {
  await settled(page);
  return (await page.getByRole("status").innerText()).replace(/\s+/g, " ");
}

test("a typed bound is typeset, drawn and refuted, with its field in sight", async (t) => {
  const page = await openLink(t, COIN);
  await page.getByText("Your own bound").click();
  await type(page, "claim", "exp(-3*n*t^2)");
  assert.match(await sentence(page), /false: at t = 0\.169 it allows 0\.000190, but the truth is 0\.000437/);
  // √(ln 100/300)
  assert.equal((await cells(page, "Your bound"))[0], "false: 0.124");
  assert.equal(await page.locator("tr", { hasText: "Your bound" }).locator("math msup").count(), 1);
  assert.match(await page.locator("[data-figure=tail]").getAttribute("aria-label"), /Your bound/);
  const button = await page.getByRole("button", { name: "Find a counterexample" }).boundingBox();
  assert.ok(button.y + button.height < 720 && (await field(page).boundingBox()).y > 0);
  assert.equal((await settled(page)).bounds.claim.refuted.t, 0.169);
});

test("the search goes to a rare coin, Undo returns, and finding nothing is no proof", async (t) => {
  const page = await openLink(t, `${COIN}&claim=exp(-t^2/(2*sigma^2))`);
  assert.match(await sentence(page), /is not refuted/);
  await press(page, "Find a counterexample");
  assert.match(await sentence(page), /is false/);
  assert.notEqual((await scenarioOf(page)).dist, "bernoulli(0.5)");
  await press(page, "Undo");
  assert.equal((await scenarioOf(page)).dist, "bernoulli(0.5)");

  await type(page, "claim", "exp(-2*n*t^2/R^2)");
  await settled(page);
  await press(page, "Find a counterexample");
  assert.match(await sentence(page), /No counterexample was found .* no proof/);
});

test("a bad formula is marked at its place and outlasts a reload; Undo and Redo lose no bound", async (t) => {
  const page = await openLink(t, COIN);
  await page.getByText("Your own bound").click();
  await type(page, "claim", "exp(-2*n*tt)");
  assert.equal(await page.locator(".excerpt mark").innerText(), "tt");
  await page.reload();
  await page.locator(".excerpt mark").waitFor();
  assert.equal(await field(page).inputValue(), "exp(-2*n*tt)");

  await type(page, "claim", "exp(-2*n*t^2)");
  await type(page, "claim", "exp(-2*n*t^2");
  assert.equal((await scenarioOf(page)).claim, "exp(-2*n*t^2)");
  assert.equal(await field(page).inputValue(), "exp(-2*n*t^2");
  await type(page, "claim", "1/(n*t^2)");
  await press(page, "Undo");
  assert.equal(await field(page).inputValue(), "exp(-2*n*t^2)");
  await press(page, "Redo");
  assert.equal(await field(page).inputValue(), "1/(n*t^2)");
  await type(page, "claim", "");
  assert.match(await sentence(page), /The best bound shown/);
  assert.ok(await field(page).isVisible());
});

test("one t is typed, and a tie counts once the box is ticked", async (t) => {
  const page = await openLink(t, COIN);
  await page.getByText("The chance at one t").click();
  await type(page, "at", "0.1");
  // SciPy's binom.sf(60, 100, 0.5) and binom.sf(59, 100, 0.5); and exp(−2).
  assert.match(await sentence(page), /is 0\.0176\. The best bound shown says 0\.135/);
  await page.getByRole("checkbox", { name: /equal to/ }).click();
  await nextFrame(page);
  assert.match(await sentence(page), /≥.* is 0\.0284\./);
  assert.equal((await cells(page, "Hoeffding"))[2], "0.135");
});

test("an exercise draws each attempt at a bound, and shows the theorem only after the right one", async (t) => {
  const page = await openLink(t, "lesson=exercises&step=9&reps=2000&method=plain");
  const answer = page.getByRole("textbox", { name: "Your answer" });
  const labels = () => page.locator("[data-figure=tail]").getAttribute("aria-label");
  const reply = async (text, words) => {
    await answer.fill(text);
    await answer.press("Enter");
    await page.locator(".feedback", { hasText: words }).waitFor();
  };
  await reply("exp(-2*n*t^2)", /Not yet.*is false: at .* but the truth is/s);
  assert.doesNotMatch(await labels(), /Hoeffding/);
  await reply("exp(-2nt^2/25)", /could not be read/);
  await page.reload();
  assert.equal(await answer.inputValue(), "exp(-2nt^2/25)");
  await reply("exp(-2*n*t^2/25)", /Right/);
  assert.match(await labels(), /Hoeffding = Your bound/);
  await press(page, "Undo");
  assert.equal(await answer.inputValue(), "exp(-2nt^2/25)");
});
