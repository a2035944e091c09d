// The frames of the view `sampling` under Play, in Chromium. Times are in milliseconds.
import { launchChromium } from "../scripts/browser.mjs";
import { application, open, settled } from "../tests/browser/harness.mjs";

const EVERYTHING = "truth=on&bounds=hoeffding&radii=on&logarithmic=on";
/** A link, and the count at which Play is left. */
const CASES = {
  "falling dots": ["runs=0", 4],
  "100 to 1,000 dots": ["runs=100", 1000],
  "bars, to a million": ["runs=1000", 1e6],
  "the same with every curve": [`runs=1000&${EVERYTHING}`, 1e6],
  "Gini, n = 100": ["stat=u-gini&n=100&runs=100", 1e5],
  "ridge, n = 100": ["stat=ridge-gap&n=100&runs=100", 1e4],
  "a million coins": ["n=1e6&threshold=0.001&runs=100", 1e4],
  "a mean of a million": ["dist=exponential&stat=mean&n=1e6&runs=10", 100],
};

/** Runs in the page: plays, and times each frame and the script within it. */
async function play(last) {
  const root = document.querySelector("concentration-lab").shadowRoot;
  const count = () =>
    Number(
      root
        .querySelector(".sentence")
        .textContent.match(/ of ([\d,]+) sample/)?.[1]
        .replaceAll(",", ""),
    );
  const [request, frames] = [requestAnimationFrame, new Map()];
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const start = performance.now();
      callback(time);
      frames.set(time, (frames.get(time) ?? 0) + performance.now() - start);
    });
  [...root.querySelectorAll("button")].find((button) => button.textContent.trim() === "Play").click();
  do await new Promise(request);
  while (!(count() >= last));
  return [...frames];
}

export default async function sampling() {
  const browser = await launchChromium();
  const rows = {};
  for (const [name, [keys, last]] of Object.entries(CASES)) {
    const page = await open(browser, `${application}#view=sampling&${keys}`);
    await settled(page);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    const frames = await page.evaluate(play, last);
    const { metrics } = await devtools.send("Performance.getMetrics");
    const busy = metrics.find(({ name }) => name === "TaskDuration").value;
    const seconds = (frames.at(-1)[0] - frames[0][0]) / 1000;
    const script = frames.map((frame) => frame[1]).sort((a, b) => a - b);
    const at = (share) => Number(script[Math.floor(share * (script.length - 1))].toFixed(1));
    rows[name] = {
      seconds: Number(seconds.toFixed(1)),
      "frames a second": Math.round((frames.length - 1) / seconds),
      "main thread's CPU, a frame": Number(((1000 * busy) / frames.length).toFixed(1)),
      "script in a frame": at(0.5),
      "at 95%": at(0.95),
      "at worst": at(1),
    };
    await page.close();
  }
  await browser.close();
  return rows;
}
