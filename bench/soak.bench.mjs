// Random dragging and switching in Chromium, for ten minutes or SOAK_MINUTES. Needs `ps`.
// Memory is the resident size of the page's renderer, which holds the workers too, above that of a blank page.
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium } from "../scripts/browser.mjs";
import { application, nextFrame, open, settled, slide } from "../tests/browser/harness.mjs";

const MINUTES = Number(process.env.SOAK_MINUTES ?? 10);
const READINGS = 10;
const IDLE_SECONDS = 5;
const LARGEST = ["stat=u-gini", "stat=trimmed-mean(0.1)", "stat=u-kendall"];

/** Lehmer's generator, so that every run makes the same choices. */
let state = Number(process.env.SOAK_SEED ?? 1);
function random() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}
const anyOf = (list) => list[Math.floor(random() * list.length)];

/** Reads the process that runs a page. Chromium has other renderers; this is the one that a busy loop slows. */
async function meter(page) {
  const session = await page.context().browser().newBrowserCDPSession();
  const cpuTimes = async () => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return new Map(processInfo.filter(({ type }) => type === "renderer").map((it) => [it.id, it.cpuTime]));
  };
  const before = await cpuTimes();
  await page.evaluate(() => {
    for (const end = Date.now() + 2000; Date.now() < end; );
  });
  const spent = [...(await cpuTimes())].map(([id, time]) => [id, time - (before.get(id) ?? 0)]);
  const [[id]] = spent.sort((a, b) => b[1] - a[1]);
  return {
    megabytes: () => Number(execFileSync("ps", ["-o", "rss=", "-p", String(id)])) / 1024,
    seconds: async () => (await cpuTimes()).get(id),
  };
}

async function chooseFrom(page, selector) {
  const option = anyOf(await page.locator(`${selector} option:enabled`).all());
  await option?.evaluate((chosen) => {
    chosen.selected = true;
    chosen.closest("select")?.dispatchEvent(new Event("change"));
  });
}

async function drag(page) {
  const slider = anyOf(await page.locator("input[type=range]:visible").all());
  if (!slider) return;
  await slider.scrollIntoViewIfNeeded();
  await slide(page, await slider.getAttribute("name"), random());
  await page.mouse.up();
}

const ACTIONS = [
  drag,
  drag,
  drag,
  async (page) => anyOf(await page.locator("nav .all button[value]").all()).dispatchEvent("click"),
  async (page) => anyOf(await page.locator("nav .tab").all()).click(),
  (page) => chooseFrom(page, "select[name=dist]"),
  (page) => chooseFrom(page, "select[name=stat]"),
];

/** The words and pixels of a finished page, once its axes have come to rest. */
async function picture(page) {
  await settled(page);
  await sleep(800);
  const canvases = await page.locator("canvas").evaluateAll((all) => all.map((each) => each.toDataURL()));
  return JSON.stringify([await page.locator(".sentence").innerText(), canvases]);
}

/** Runs in the page: milliseconds from each of 20 steps of n to the frame that shows it. */
async function delays() {
  const lab = document.querySelector("concentration-lab");
  const slider = lab.shadowRoot.querySelector("input[name=n]");
  const times = [];
  for (let position = 12; position < 32; position++) {
    await new Promise(requestAnimationFrame);
    const [before, start] = [slider.ariaValueText, performance.now()];
    slider.value = position;
    slider.dispatchEvent(new Event("input"));
    while (slider.ariaValueText === before)
      await new Promise((drawn) => lab.addEventListener("result", drawn, { once: true }));
    times.push(Math.round(performance.now() - start));
  }
  return times.sort((a, b) => a - b);
}

export default async function soak() {
  const browser = await launchChromium();
  const blankPage = await browser.newPage();
  const blank = (await meter(blankPage)).megabytes();
  await blankPage.close();
  const memory = ({ megabytes }) => Math.round(megabytes() - blank);
  const rows = { "blank page, MB": Math.round(blank) };
  const note = (name, value) => {
    rows[name] = value;
    console.error(`${name}: ${value}`);
  };

  const page = await open(browser, application);
  const errors = page.problems;
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const session = await page.context().newCDPSession(page);
  const usage = await meter(page);
  const unequal = [];
  let actions = 0;
  for (let reading = 1; reading <= READINGS; reading++) {
    const minutes = (MINUTES * reading) / READINGS;
    for (const end = Date.now() + (60_000 * MINUTES) / READINGS; Date.now() < end; actions++) {
      await anyOf(ACTIONS)(page);
      await nextFrame(page);
      await sleep(300 * random());
    }
    const resident = memory(usage);
    // What survives a collection tells a leak from garbage.
    await session.send("HeapProfiler.collectGarbage");
    const heap = (await session.send("Runtime.getHeapUsage")).usedSize / 2 ** 20;
    const { nodes } = await session.send("Memory.getDOMCounters");
    note(
      `after ${minutes} min`,
      `${resident} MB; live: ${heap.toFixed(1)} MB of script objects, ${nodes} nodes`,
    );
    const soaked = await picture(page);
    const fresh = await open(browser, page.url());
    if (soaked !== (await picture(fresh))) unequal.push(new URL(page.url()).hash);
    await fresh.close();
  }
  note("actions", actions);
  note("errors", errors.join("; ") || "none");

  note(`of ${READINGS} pictures, those unlike a fresh page's`, unequal.join("  ") || "none");
  const busy = await usage.seconds();
  await sleep(IDLE_SECONDS * 1000);
  note("idle CPU, %", ((100 * ((await usage.seconds()) - busy)) / IDLE_SECONDS).toFixed(1));
  await page.close();

  const slow = await open(browser, application);
  await settled(slow);
  await (await slow.context().newCDPSession(slow)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  const times = await slow.evaluate(delays);
  note("slider to picture at 4× throttle, ms", `${times[times.length >> 1]} (worst ${times.at(-1)})`);
  await slow.close();

  for (const keys of LARGEST) {
    const large = await open(browser, `${application}#n=1e6&${keys}`);
    await sleep(8000);
    note(`MB at n = 1,000,000, ${keys}`, memory(await meter(large)));
    await large.close();
  }
  await browser.close();
  return rows;
}
