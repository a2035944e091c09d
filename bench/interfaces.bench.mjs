// The same scenarios through the API, the command, the element and the page. Times are in milliseconds.
// Every pair has few replications, so that its fixed costs show; every view does all its default work.
// GROUP=views leaves out the pairs.
import { execFileSync } from "node:child_process";
import { describe } from "concentration-lab";
import { launchChromium } from "../scripts/browser.mjs";
import { application, coursePage, open, settled } from "../tests/browser/harness.mjs";
import { VIEWS } from "../tests/views.mjs";
import { LINEAR, pairsAt, SIZES, summary } from "./catalogue.mjs";

const SCENARIOS_A_VIEW = 9;

const link = (scenario) =>
  Object.entries(scenario)
    .map((pair) => pair.join("="))
    .join("&");

function groups() {
  const few = (n) => pairsAt(n).map((pair) => ({ ...pair, n, reps: Math.ceil(4e5 / n), method: "plain" }));
  // A stride with no factor in common with the list's length meets every part of it.
  const spread = (view, index) =>
    Array.from({ length: SCENARIOS_A_VIEW }, (_, k) => ({
      view,
      ...LINEAR[(97 * (SCENARIOS_A_VIEW * index + k)) % LINEAR.length],
      n: SIZES[k % SIZES.length],
    }));
  const all = [...SIZES.map((n) => [`pairs, n = ${n}`, few(n)]), ["views", VIEWS.flatMap(spread)]];
  return all.filter(([name]) => name.startsWith(process.env.GROUP ?? ""));
}

/** Runs in the page: sets a scenario, and times its first picture and its last. */
async function show([scenario, hash]) {
  const lab = document.querySelector("concentration-lab");
  const drawn = () => new Promise((resolve) => lab.addEventListener("result", resolve, { once: true }));
  const start = performance.now();
  if (lab.hasAttribute("whole-page")) location.hash = hash;
  else {
    for (const name of lab.getAttributeNames()) lab.removeAttribute(name);
    for (const [name, value] of Object.entries(scenario)) lab.setAttribute(name, value);
  }
  await drawn();
  const first = performance.now() - start;
  while (lab.shadowRoot.querySelector(".sentence").ariaBusy !== "false") await drawn();
  if (lab.shadowRoot.querySelector("[role=alert]")) throw new Error(`${hash} was refused`);
  return [first, performance.now() - start];
}

async function timed(run) {
  const start = performance.now();
  await run();
  return [undefined, performance.now() - start];
}

const command = (scenario) => {
  const flags = Object.entries(scenario).flatMap(([key, value]) => [`--${key}`, String(value)]);
  execFileSync(process.execPath, ["dist/cli.js", "describe", ...flags]);
};

export default async function interfaces() {
  const rows = {};
  const measure = async (name, run) => {
    for (const [group, scenarios] of groups()) {
      const found = [];
      for (const scenario of scenarios) found.push([await run(scenario), link(scenario)]);
      for (const [index, stage] of ["first picture", "done"].entries()) {
        const times = found.map(([both, which]) => [both[index], which]);
        if (times[0][0] !== undefined) rows[`${name}: ${group}, ${stage}`] = summary(times);
      }
    }
  };
  await measure("API", (scenario) => timed(() => describe(scenario)));
  await measure("command", (scenario) => timed(() => command(scenario)));
  const browser = await launchChromium();
  const urls = { element: coursePage("<concentration-lab></concentration-lab>"), page: application };
  for (const [name, url] of Object.entries(urls)) {
    const page = await open(browser, url);
    await settled(page);
    await measure(name, (scenario) => page.evaluate(show, [scenario, link(scenario)]));
    await page.close();
  }
  await browser.close();
  return rows;
}
