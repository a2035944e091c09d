// What differs between engines, in WebKit and in the oldest Firefox that we serve.
import assert from "node:assert/strict";
import { after, before, suite, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { analyse } from "concentration-lab";
import { ensureOldestFirefox, launchOldestFirefox, launchWebKit } from "../../scripts/browser.mjs";
import { coursePage, nextFrame } from "./harness.mjs";

const SCENARIO = { dist: "beta(2,5)", stat: "u-gini", n: 60, reps: 20000, method: "plain" };
const attributes = Object.entries(SCENARIO).map(([key, value]) => `${key}="${value}"`);
const WATCHING = `<script>
  errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  lab = () => document.querySelector("concentration-lab");
  part = (selector, text = "") =>
    [...lab().shadowRoot.querySelectorAll(selector)].find((each) => each.textContent.trim().startsWith(text));
</script>`;

const ENGINES = [
  ["WebKit", launchWebKit, false],
  ["the oldest Firefox", launchOldestFirefox, !ensureOldestFirefox() && "needs micromamba and Debian"],
];

for (const [name, launch, skip] of ENGINES) {
  suite(`in ${name}`, { skip }, () => {
    let browser;
    let page;
    before(async () => {
      browser = await launch();
      page = await browser.newPage();
    });
    after(async () => {
      await page?.close();
      await browser.close();
    });

    async function until(condition) {
      for (let tries = 0; !(await page.evaluate(condition)); tries++) {
        assert.ok(tries < 600, `never: ${condition}`);
        await setTimeout(100);
      }
    }

    async function open(t) {
      const element = `<concentration-lab ${attributes.join(" ")} style="color-scheme: light"></concentration-lab>`;
      await page.goto(coursePage(`<p>Notes</p>${element}<p>More notes</p>`, WATCHING));
      await until(() => lab().result?.done);
      t.after(async () => assert.deepEqual(await page.evaluate(() => window.errors), []));
    }

    const boxOf = (...query) =>
      page.evaluate(
        (query) =>
          part(...query)
            .getBoundingClientRect()
            .toJSON(),
        query,
      );
    const styleOf = (selector, property) =>
      page.evaluate(
        ([selector, property]) => getComputedStyle(part(selector))[property],
        [selector, property],
      );
    const scenario = () => page.evaluate(() => lab().result.scenario);

    async function click(...query) {
      const { x, y, width, height } = await boxOf(...query);
      await page.mouse.click(x + width / 2, y + height / 2);
      await nextFrame(page);
    }

    test("the numbers are those of Node", async (t) => {
      await open(t);
      const result = await page.evaluate(() => JSON.stringify(lab().result));
      assert.deepEqual(JSON.parse(result), await analyse(SCENARIO));
    });

    test("dragging a handle moves it, and selects nothing", async (t) => {
      await open(t);
      const { x, y, width, height } = await boxOf("[data-figure=tail] .grip");
      await page.mouse.move(x + width / 2, y + height / 2);
      await page.mouse.down();
      for (const step of [1, 2, 3]) await page.mouse.move(x + width / 2, y + (step * (5 - y)) / 3);
      const selected = await page.evaluate(() => getSelection().type);
      await page.mouse.up();
      assert.notEqual(selected, "Range");
      assert.ok((await scenario()).delta > 0.01);
    });

    // Safari would not focus a clicked control without the attribute; WebKit's other ports do.
    test("every control has a tabindex, and the arrows move a clicked slider", async (t) => {
      await open(t);
      await click("input[type=range][name=n]");
      const { n } = await scenario();
      await page.keyboard.press("ArrowRight");
      assert.ok((await scenario()).n > n);
      await click("button", "Share");
      const lacking = () => part(":is(button, input, select, summary):not([tabindex])")?.outerHTML ?? "";
      assert.equal(await page.evaluate(lacking), "");
    });

    test("Share, a choice and a bound have their colours, and follow the page into the dark", async (t) => {
      await open(t);
      await click("button", "Share");
      const colours = async () => [
        await styleOf("dialog", "backgroundColor"),
        await styleOf(".choice .chosen", "backgroundColor"),
        await styleOf("th > div:not(.unticked)", "color"),
      ];
      const light = await colours();
      assert.deepEqual(light.slice(0, 2), ["rgb(255, 255, 255)", "rgb(27, 31, 39)"]);
      await page.evaluate(() => lab().style.setProperty("color-scheme", "dark"));
      await until(() => lab().hasAttribute("data-dark"));
      const dark = await colours();
      assert.deepEqual(dark.slice(0, 2), ["rgb(20, 23, 28)", "rgb(242, 244, 247)"]);
      assert.equal(new Set([light[1], light[2], dark[1], dark[2]]).size, 4);
    });

    test("Present fills the window", async (t) => {
      await open(t);
      await click("button", "Present");
      await until(() => {
        const { top, left, height } = part(".presenting").getBoundingClientRect();
        return top === 0 && left === 0 && Math.abs(height - innerHeight) < 1;
      });
      assert.ok(Number.parseFloat(await styleOf(".sentence", "fontSize")) >= 20);
    });
  });
}
