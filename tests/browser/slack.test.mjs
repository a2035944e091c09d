import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../../scripts/browser.mjs";
import { application, nextFrame, openFor, press, scenarioOf, settled, slide } from "./harness.mjs";

const browser = await launchChromium();
after(() => browser.close());

async function show(t, link, [width, height] = [1280, 720]) {
  const page = await openFor(t, browser, `${application}#${link}`, { viewport: { width, height } });
  await settled(page);
  return page;
}
const sentence = (page) => page.getByRole("status").innerText();
const row = (page, name) => page.locator("tr", { has: page.getByText(name, { exact: true }) });

test("a row's ratio leads to its slack, by pointer and by keyboard, and Back returns", async (t) => {
  const page = await show(t, "reps=2000&method=plain");
  for (const [name, go] of [
    ["Hoeffding", (button) => button.click()],
    ["Bernstein", (button) => button.press("Enter")],
  ]) {
    const button = row(page, name).getByRole("button", { name: /slack/ });
    const ratio = await button.innerText();
    await go(button);
    await nextFrame(page);
    const { scenario } = await settled(page);
    assert.deepEqual([scenario.view, scenario.dist, scenario.stat], ["slack", "uniform(0,1)", "u-gini"]);
    assert.ok((await sentence(page)).startsWith(`${name} is ${ratio} the truth.`));
    await page.goBack();
    await page.locator("[data-figure=tail]").waitFor();
    await settled(page);
  }
});

test("a step leads to its picture, with the same coin", async (t) => {
  const page = await show(t, "view=slack", [390, 844]);
  await page.getByRole("button", { name: "Markov’s inequality on exp(λS): see it" }).press("Enter");
  await page.locator("[data-figure=chernoff]").waitFor();
  const { view, topic, dist } = await scenarioOf(page);
  assert.deepEqual([view, topic, dist], ["mgf", "chernoff", "bernoulli(0.01)"]);
});

test("one press goes to the tightest coin, and Undo comes back", async (t) => {
  const page = await show(t, "view=slack");
  await press(page, "Go to the tightest case");
  assert.match((await settled(page)).scenario.dist, /^bernoulli\(0\.4[789]/);
  assert.match(await sentence(page), /^Hoeffding is 1\.2× the truth/);
  await press(page, "Undo");
  await settled(page);
  assert.match(await sentence(page), /^Hoeffding is 5\.3× the truth/);
});

test("the factors follow a slider that is still held, and the coin can be moved along the curve", async (t) => {
  const page = await show(t, "view=slack");
  await slide(page, "n", 0.7);
  assert.match(await sentence(page), /^Hoeffding is [56]\.\d× the truth\. Most of that, 3\.\d×/);
  await page.mouse.up();
  await settled(page);
  await page.getByRole("slider", { name: /^Chance of the value 1/ }).press("ArrowRight");
  await nextFrame(page);
  assert.equal((await scenarioOf(page)).dist, "bernoulli(0.02)");
});

for (const size of [
  [1280, 720],
  [390, 844],
])
  test(`at ${size[0]} px, a group of bounds opens alone, and no press moves what was pressed`, async (t) => {
    for (const view of ["tail", "width", "coverage"]) {
      const page = await show(t, `view=${view}&dist=die&stat=mean&n=60&reps=2000&method=plain`, size);
      const box = (name) => page.getByRole("checkbox", { name: `Show ${name}`, exact: true });
      const staysPut = async (control) => {
        const top = async () =>
          (await control.boundingBox()).y - (await page.locator(".results").first().boundingBox()).y;
        const before = await top();
        await control.click();
        await nextFrame(page);
        await settled(page);
        assert.ok(Math.abs((await top()) - before) < 1, `${view}: ${control}`);
      };
      await staysPut(page.getByRole("button", { name: "Variance", exact: true }));
      assert.deepEqual([await box("Chebyshev").count(), await box("Subgaussian").count()], [1, 0]);
      for (const name of ["Chebyshev", "Hoeffding", "Chebyshev", "Bennett"]) await staysPut(box(name));
      // Once the group is closed, the rows go to their own places.
      await press(page, "Variance");
      assert.deepEqual([await box("Bennett").count(), await box("Hoeffding").count()], [1, 0]);
    }
  });
