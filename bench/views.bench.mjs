// Every view of the navigation at its defaults, in Chromium. Times are in milliseconds.
import { launchChromium } from "../scripts/browser.mjs";
import { application, open, settled } from "../tests/browser/harness.mjs";

const STEPS = 8;

/** Runs in the page: opens a view afresh and times its work to the end. */
async function settle(view) {
  const lab = document.querySelector("concentration-lab");
  const status = lab.shadowRoot.querySelector(".sentence");
  const [start, before] = [performance.now(), status.textContent];
  location.hash = `view=${view}`;
  while (status.textContent === before) await new Promise(requestAnimationFrame);
  const first = performance.now();
  while (status.ariaBusy !== "false") await new Promise(requestAnimationFrame);
  return [first - start, performance.now() - start];
}

/** Runs in the page: moves a slider a stop at a time, and times each move until its frame is drawn. */
async function slide([name, steps]) {
  const root = document.querySelector("concentration-lab").shadowRoot;
  const slider = root.querySelector(`input[type=range][name="${name}"]`);
  const direction = Number(slider.value) > Number(slider.max) / 2 ? -1 : 1;
  const times = [];
  for (let step = 0; step < Math.min(steps, Number(slider.max) >> 1); step++) {
    // A real input event arrives just before a frame.
    await new Promise(requestAnimationFrame);
    await new Promise((resume) => setTimeout(resume, 12));
    const [start, before] = [performance.now(), slider.ariaValueText];
    slider.value = Number(slider.value) + direction;
    slider.dispatchEvent(new Event("input"));
    while (slider.ariaValueText === before) await new Promise(requestAnimationFrame);
    times.push(performance.now() - start);
  }
  slider.dispatchEvent(new Event("change"));
  return times;
}

/** The ids of the views. It closes the page. */
async function navigable(page) {
  const ids = await page.locator("nav .all button[value]").evaluateAll((all) => all.map((one) => one.value));
  await page.close();
  return ids;
}

export default async function views() {
  const browser = await launchChromium();
  // A page with no work of its own to do, so that each view starts from idle workers.
  const blank = () => open(browser, `${application}#n=10&reps=1&method=plain`);
  const ids = await navigable(await blank());

  const rows = {};
  for (const view of ids) {
    const page = await blank();
    await settled(page);
    const [picture, done] = await page.evaluate(settle, view);
    const moves = [];
    for (const name of await page
      .locator(".slider.full [type=range]:visible")
      .evaluateAll((all) => all.map((each) => each.name))) {
      moves.push(...(await page.evaluate(slide, [name, STEPS])));
    }
    moves.sort((a, b) => a - b);
    rows[view] = {
      "first picture": Math.round(picture),
      settled: Math.round(done),
      "slider to picture": Math.round(moves[moves.length >> 1]),
      "at worst": Math.round(moves.at(-1)),
    };
    await page.close();
  }
  await browser.close();
  return rows;
}
