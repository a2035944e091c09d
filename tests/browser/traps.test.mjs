// A trap in the wasm is reported by the element that met it. Nothing is lost, there or in any other.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { analyse } from "concentration-lab";
import { launchChromium } from "../../scripts/browser.mjs";
import { layTraps, spoilTasks } from "../traps.mjs";
import { coursePage, nextFrame, press, type, visit } from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

const SCENARIO = { stat: "mean", n: 40, reps: 2e5, method: "plain" };
const attributes = Object.entries(SCENARIO).map(([key, value]) => `${key}="${value}"`);
const TRAPPED = /ran out of memory or met a fault/;
const NO_WORKERS = `<meta http-equiv="Content-Security-Policy" content="worker-src 'none'">`;

/** Two elements, both in sight. Each has enough of a page's interface for the harness. */
async function twoElements(t, head = "") {
  const scripts = `<script>(${layTraps})(); (${spoilTasks})(Worker);
    addEventListener("error", (event) => ${TRAPPED}.test(event.message) && event.preventDefault());
    addEventListener("unhandledrejection", (event) => ${TRAPPED}.test(event.reason) && event.preventDefault());
  </script>`;
  const body = `<concentration-lab ${attributes.join(" ")}></concentration-lab>`.repeat(2);
  const page = await visit(t, browser, coursePage(body, scripts + head), {
    viewport: { width: 1280, height: 1800 },
  });
  return [page, ...[0, 1].map((index) => page.locator("concentration-lab").nth(index))];
}

async function finished(element) {
  const handle = await element.elementHandle();
  await element.page().waitForFunction((lab) => lab.result?.done, handle, { polling: 100, timeout: 120_000 });
  return element.evaluate((lab) => lab.result);
}

for (const [kind, head] of [
  ["unreachable", ""],
  ["overflow", NO_WORKERS],
]) {
  test(`${kind} while a change is drawn takes back that change alone`, async (t) => {
    const [page, first, second] = await twoElements(t, head);
    await type(first, "n", "50");
    await type(second, "n", "60");
    await Promise.all([first, second].map(finished));
    await page.evaluate(async (kind) => {
      // A frame that an element has already asked for would draw the change before the trap is set.
      const ask = requestAnimationFrame;
      let isAsked;
      globalThis.requestAnimationFrame = (draw) => {
        isAsked = true;
        return ask(draw);
      };
      do {
        isAsked = false;
        await new Promise((done) => ask(() => setTimeout(done)));
      } while (isAsked);

      const [first, second] = document.querySelectorAll("concentration-lab");
      first.setAttribute("n", "70");
      second.setAttribute("delta", "0.1");
      // After the attributes are read, and before either element draws.
      requestAnimationFrame(() => Object.assign(globalThis, { nextTrap: kind }));
    }, kind);
    assert.match(await first.getByRole("alert").innerText(), TRAPPED);
    assert.deepEqual(await finished(first), await analyse({ ...SCENARIO, n: 50 }));
    assert.deepEqual(await finished(second), await analyse({ ...SCENARIO, n: 60, delta: 0.1 }));
    assert.equal(await second.getByRole("alert").count(), 0);

    await type(first, "n", "80");
    assert.equal(await first.getByRole("alert").count(), 0);
    for (const n of [50, 40]) {
      await press(first, "Undo");
      assert.equal((await finished(first)).scenario.n, n);
    }
  });
}

test("a lesson that is being written outlives a trap", async (t) => {
  const [page, first] = await twoElements(t);
  await press(first, "Lessons");
  await press(first, "Add this picture as a step");
  const text = first.getByRole("textbox", { name: "Text", exact: true });
  await text.fill("Not saved anywhere");
  await text.blur();
  await nextFrame(page);
  await page.evaluate(() => Object.assign(globalThis, { nextTrap: "unreachable" }));
  await type(first, "n", "50");
  assert.match(await page.getByRole("alert").innerText(), TRAPPED);
  assert.equal(await first.locator(".prose").innerText(), "Not saved anywhere");
});

test("a panic in a worker is reported once, and both elements finish", async (t) => {
  const [page, ...elements] = await twoElements(t, "<script>panicAfter = 3</script>");
  assert.match(await page.getByRole("alert").innerText(), /panicked at/);
  for (const element of elements) assert.deepEqual(await finished(element), await analyse(SCENARIO));
});

test("an element that can never draw says so, and then leaves the other in peace", async (t) => {
  const broken = `<script>
    const getContext = HTMLCanvasElement.prototype.getContext;
    traps = 0;
    HTMLCanvasElement.prototype.getContext = function (...args) {
      if (this.getRootNode().host?.nextElementSibling) [nextTrap, traps] = ["unreachable", traps + 1];
      return getContext.apply(this, args);
    };
  </script>`;
  const [page, first, second] = await twoElements(t, broken);
  assert.deepEqual(await finished(second), await analyse(SCENARIO));
  assert.match(await first.getByRole("alert").innerText(), TRAPPED);
  const traps = await page.evaluate(() => globalThis.traps);
  for (let frame = 0; frame < 10; frame++) await nextFrame(page);
  assert.equal(await page.evaluate(() => globalThis.traps), traps);
});
