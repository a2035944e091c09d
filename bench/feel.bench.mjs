// How the page answers the hand, in Chromium. Times are in milliseconds.
import { launchChromium } from "../scripts/browser.mjs";
import { application, open, settled } from "../tests/browser/harness.mjs";

const LINKS = ["", "dist=beta(2,5)&stat=mean", "dist=beta(2,5)&stat=trimmed-mean(0.1)", "stat=gibbs-kl"];

/** Runs in the page: steps n up to 10,000 and then jumps to a million, timing each step. */
async function stepThroughSizes() {
  const lab = document.querySelector("concentration-lab");
  const slider = lab.shadowRoot.querySelector("input[name=n]");
  const histogram = lab.shadowRoot.querySelector(".inset figcaption");
  const until = (holds) =>
    new Promise((resolve) => {
      const check = () =>
        holds() ? resolve(performance.now()) : lab.addEventListener("result", check, { once: true });
      check();
    });
  let longestTask = 0;
  new PerformanceObserver((list) => {
    longestTask = Math.max(longestTask, ...list.getEntries().map((entry) => entry.duration));
  }).observe({ type: "longtask" });

  const step = async (position) => {
    const before = slider.ariaValueText;
    // A real input event arrives just before a frame.
    await new Promise(requestAnimationFrame);
    await new Promise((resume) => setTimeout(resume, 12));
    const start = performance.now();
    slider.value = position;
    slider.dispatchEvent(new Event("input"));
    const drawn = await until(() => slider.ariaValueText !== before);
    const simulated = await until(() => !/ 0 samples/.test(histogram.textContent));
    return { bounds: drawn - start, curve: simulated - start };
  };
  const steps = [];
  for (let position = 12; slider.ariaValueText !== "10,000"; position++) steps.push(await step(position));
  await step(slider.max);
  slider.dispatchEvent(new Event("change"));
  await new Promise((resume) => setTimeout(resume, 1000));
  return { steps, longestTask };
}

function spread(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return `${Math.round(sorted[sorted.length >> 1])} (worst ${Math.round(sorted.at(-1))})`;
}

export default async function feel() {
  const browser = await launchChromium();
  const rows = {};
  for (const link of LINKS) {
    const page = await open(browser, application);
    await page.addInitScript(() => {
      const note = () => Object.assign(globalThis, { firstPicture: performance.now() });
      addEventListener("result", note, { capture: true, once: true });
    });
    await page.goto(`${application}?fresh#${link}`);
    await settled(page);
    const [first, done] = await page.evaluate(() => [globalThis.firstPicture, performance.now()]);
    const { steps, longestTask } = await page.evaluate(stepThroughSizes);
    rows[link || "default"] = {
      "first picture": Math.round(first),
      settled: Math.round(done),
      "input to bounds": spread(steps.map((step) => step.bounds)),
      "input to simulated curve": spread(steps.map((step) => step.curve)),
      "longest task over 50": longestTask || "none",
    };
    await page.close();
  }
  await browser.close();
  return rows;
}
