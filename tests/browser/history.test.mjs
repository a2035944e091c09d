// What the reader made stays. tests/reader.rs has the rules; here they meet the browser's address and history.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import {
  ensureOldestFirefox,
  launchChromium,
  launchOldestFirefox,
  launchWebKit,
} from "../../scripts/browser.mjs";
import {
  application,
  coursePage,
  nextFrame,
  openFor,
  press,
  scenarioOf,
  serve,
  type,
  visit,
} from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

const QUICK = "reps=100&method=plain";
const openLink = (t, link, options) => openFor(t, browser, `${application}#${link}&${QUICK}`, options);
const field = (page, key) => page.locator(`input[data-key="${key}"]`);
const shown = async (page, ...keys) => {
  await nextFrame(page);
  const scenario = await scenarioOf(page);
  return keys.map((key) => scenario[key]);
};
const reload = async (page) => {
  await page.reload();
  await page.locator("canvas").first().waitFor();
};
const GRADEBOOK = `data(${Array.from({ length: 500 }, (_, i) => 50 + 50 * Math.sin(i))})`;

test("data too long for a link survive a reload, and so does Undo", async (t) => {
  const page = await openLink(t, `stat=mean&dist=${GRADEBOOK}`);
  await type(page, "delta", "5%");
  assert.equal(page.url(), application);
  await reload(page);
  assert.deepEqual(await shown(page, "dist", "delta"), [GRADEBOOK, 0.05]);
  await press(page, "Undo");
  assert.deepEqual(await shown(page, "dist", "delta"), [GRADEBOOK, 0.01]);
});

test("a change to a page that carries long data survives a reload", async (t) => {
  const element = `<concentration-lab whole-page dist="${GRADEBOOK}" stat="mean" reps="100"></concentration-lab>`;
  const page = await openFor(t, browser, coursePage(element));
  await type(page, "delta", "0,2");
  await reload(page);
  assert.deepEqual(await shown(page, "dist", "delta"), [GRADEBOOK, 0.2]);
});

test("Undo first drops a refusal, and Redo returns a step", async (t) => {
  const page = await openLink(t, "stat=mean");
  await type(page, "n", "50");
  await type(page, "delta", "7");
  await press(page, "Undo");
  assert.equal(await page.getByRole("alert").count(), 0);
  assert.deepEqual([await field(page, "delta").inputValue(), await shown(page, "n")], ["0.01", [50]]);
  await press(page, "Undo");
  assert.deepEqual(await shown(page, "n"), [1000]);
  await page.keyboard.press("Control+Shift+Z");
  assert.deepEqual(await shown(page, "n"), [50]);
});

test("Back returns to the view or the step before, and Forward comes again", async (t) => {
  const page = await openLink(t, "view=width");
  await type(page, "n", "50");
  await press(page, "Tail");
  assert.deepEqual(await shown(page, "stat", "delta", "side"), ["mean", 0.05, "both"]);
  await type(page, "n", "60");
  await page.goBack();
  assert.deepEqual(await shown(page, "view", "n"), ["width", 50]);
  await page.goForward();
  assert.deepEqual(await shown(page, "view", "n"), ["tail", 60]);

  await page.goto(`${application}#lesson=hoeffding&step=4`);
  await press(page, "Next");
  await page.goBack();
  assert.deepEqual(await shown(page, "step"), [4]);
  await page.goBack();
  assert.deepEqual(await shown(page, "lesson", "n"), [undefined, 60]);
});

test("neither an element nor an iframe adds to its page's history", async (t) => {
  const site = await serve(t, {
    "/page.html": `<!doctype html><script src="concentration-lab.js"></script>
      <concentration-lab view="width" reps="100"></concentration-lab>
      <iframe src="index.html#view=width&reps=100" width="1200" height="600"></iframe>`,
  });
  const page = await visit(t, browser, `${site.origin}/page.html#n=5`);
  const kept = () => page.evaluate(() => [history.length, history.state, location.href]);
  const before = await kept();
  for (const host of [page, page.frames()[1]]) {
    await press(host, "Tail");
    assert.deepEqual(await shown(host, "view", "n"), ["tail", 1000]);
  }
  assert.deepEqual(await kept(), before);
});

test("a link keeps its good keys, and stays in the address to be mended", async (t) => {
  const page = await openLink(t, "stat=mean&detla=0.1&n=70");
  assert.deepEqual(await shown(page, "stat", "n"), ["mean", 70]);
  assert.match(await page.getByRole("alert").innerText(), /did you mean delta/);
  assert.match(page.url(), /detla/);
});

test("keys after ? are read, and moved behind #", async (t) => {
  const page = await openFor(t, browser, `${application}?v=2&stat=mean&n=70`);
  assert.deepEqual(await shown(page, "stat", "n"), ["mean", 70]);
  assert.equal(page.url(), `${application}?v=2#stat=mean&n=70`);
});

for (const [how, refusal] of Object.entries({ loudly: "throw new Error('too often')", silently: "" })) {
  test(`a write of the address that fails ${how} is tried again`, async (t) => {
    const page = await openLink(t, "stat=mean");
    await page.evaluate(`void (history.replaceState = () => { ${refusal} })`);
    await type(page, "n", "70");
    assert.doesNotMatch(page.url(), /n=70/);
    await page.evaluate(() => delete history.replaceState);
    await page.waitForFunction(() => location.hash.includes("n=70"));
  });
}

test("a typo stays in its field, marked, with its message in sight on a phone", async (t) => {
  const viewport = { width: 390, height: 844 };
  const page = await openLink(t, "stat=u-kernel(abs(x-y),0,1)&n=20", { viewport });
  const kernel = field(page, "stat.h");
  await kernel.fill("exp(-(x-y)^2");
  await page.keyboard.press("Tab");
  const alert = page.getByRole("alert");
  assert.equal(await alert.innerText(), "Kernel h(x, y): the brackets do not match");
  const [box, note] = [await kernel.boundingBox(), await alert.boundingBox()];
  assert.ok(box.y >= 0 && note.y - box.y < 2 * box.height && note.y + note.height <= viewport.height);

  await type(page, "n", "30");
  assert.deepEqual(
    [await kernel.inputValue(), await kernel.getAttribute("aria-invalid")],
    ["exp(-(x-y)^2", "true"],
  );
  await kernel.press("Escape");
  await nextFrame(page);
  assert.deepEqual(
    [await kernel.inputValue(), await kernel.getAttribute("aria-invalid")],
    ["abs(x-y)", null],
  );
});

test("the arrow keys pass the entries of a menu that cannot apply", async (t) => {
  const page = await openLink(t, "dist=normal&stat=mean&n=20");
  const menu = page.locator("select[name=stat]");
  const values = await menu.locator("option").evaluateAll((all) => all.map((option) => option.value));
  const [seen, refused] = [[], []];
  for (const _ of values) {
    seen.push(await menu.inputValue());
    if (await page.getByRole("alert").count()) refused.push(seen.at(-1));
    await menu.press("ArrowDown");
    await nextFrame(page);
  }
  assert.deepEqual(seen, values);
  assert.ok(refused.some((value) => value.startsWith("gibbs")));
});

test("every slider and button has the tabindex that Safari needs to focus it", async (t) => {
  const page = await openLink(t, "lesson=hoeffding&step=2");
  assert.equal(await page.locator(":is(button, input[type=range]):not([tabindex='0'])").count(), 0);
});

async function travelIn(t, engine) {
  const page = await engine.newPage();
  t.after(() => page.close().then(() => engine.close()));
  const until = async (view, dist) => {
    const read = () => document.querySelector("concentration-lab")?.result?.scenario;
    for (let tries = 0; ; tries++) {
      // There is no page to ask in the middle of a reload.
      const scenario = await page.evaluate(read).catch(() => undefined);
      if (scenario?.view === view && scenario.dist === dist) return nextFrame(page);
      assert.ok(tries < 600, `never: ${view}`);
      await setTimeout(100);
    }
  };
  await page.goto(`${application}#stat=mean&dist=${GRADEBOOK}&${QUICK}`);
  await until("tail", GRADEBOOK);
  await page.evaluate(() => location.assign("#view=mgf&dist=die(6)"));
  await until("mgf", "die(6)");
  await page.evaluate(() => history.back());
  await until("tail", GRADEBOOK);
  await page.evaluate(() => {
    document.querySelector("concentration-lab").remove();
    location.reload();
  });
  await until("tail", GRADEBOOK);
}

const TRAVEL = "an edited address, Back and a reload bring their pictures";
test(`in WebKit, ${TRAVEL}`, async (t) => travelIn(t, await launchWebKit()));
test(`in the oldest Firefox, ${TRAVEL}`, { skip: !ensureOldestFirefox() }, async (t) =>
  travelIn(t, await launchOldestFirefox()),
);
