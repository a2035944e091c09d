// A typed kernel against the same all-pairs sum in NumPy, and the loading of large tables in the page.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { analyse } from "concentration-lab";
import { launchChromium } from "../scripts/browser.mjs";
import { application, open, settled } from "../tests/browser/harness.mjs";

// Batches that fit the cache, in place and with no clamp: NumPy at its best. Prints replications a second.
const NUMPY = `
import sys, time, numpy as np
n, rng, best = int(sys.argv[1]), np.random.default_rng(1), 0
batch = max(1, 100_000 // n**2)
gaps = np.empty((batch, n, n))
for _ in range(4):
    start, reps = time.perf_counter(), 0
    while time.perf_counter() - start < 0.4:
        x = rng.random((batch, n))
        np.abs(np.subtract(x[:, :, None], x[:, None, :], out=gaps), out=gaps).sum(axis=(1, 2))
        reps += batch
    best = max(best, reps / (time.perf_counter() - start))
print(best)`;

async function kernel(n) {
  let best = 0;
  for (let seed = 1; seed <= 4; seed++) {
    const reps = Math.ceil(2e9 / n ** 2);
    const scenario = { stat: "u-kernel(abs(x-y),0,1)", n, reps, seed, method: "plain" };
    const start = performance.now();
    await analyse(scenario, { t: [0.01], workers: 1 });
    best = Math.max(best, (1000 * reps) / (performance.now() - start));
  }
  const numpy = Number(execFileSync("python3", ["-c", NUMPY, String(n)]));
  const [ours, theirs] = [best, numpy].map(Math.round);
  return { "replications/s": ours, NumPy: theirs, ratio: Number((best / numpy).toFixed(1)) };
}

/** From choosing a file of different values to the first picture of them. */
async function load(browser, folder, rows, isGradebook) {
  const file = join(folder, `${rows}.csv`);
  const line = (_, i) =>
    `${isGradebook ? `Student ${i},${100_000 + i},${i % 11}` : `p${i}`},${(((i * 0.6180339887) % 1) * 100).toFixed(6)}\n`;
  writeFileSync(
    file,
    `name,${isGradebook ? "id,quiz," : ""}value\n${Array.from({ length: rows }, line).join("")}`,
  );
  const page = await open(browser, `${application}#dist=data(1,2)&stat=mean`);
  await settled(page);
  await page.evaluate(() => {
    const lab = document.querySelector("concentration-lab");
    const seen = { longest: 0 };
    let last = performance.now();
    setInterval(() => {
      seen.longest = Math.max(seen.longest, performance.now() - last);
      last = performance.now();
    }, 5);
    const begin = () => Object.assign(seen, { start: performance.now() });
    lab.shadowRoot.addEventListener("change", begin, { capture: true, once: true });
    // The preview of the table brings a result too, but leaves the link as it was.
    const { hash } = location;
    lab.addEventListener("result", () => {
      if (location.hash !== hash) seen.end ??= performance.now();
    });
    window.seen = seen;
  });
  await page.locator("input[name=data]").setInputFiles(file);
  await page.locator("select[name=column]").selectOption({ label: "value" });
  await page.waitForFunction(() => window.seen.end);
  await page.waitForTimeout(100);
  const { start, end, longest } = await page.evaluate(() => window.seen);
  await page.close();

  const script = `process.on("exit", () => console.log(process.resourceUsage().maxRSS))`;
  const command = ["--import", `data:text/javascript,${script}`, "dist/cli.js", "analyse", "--data", file];
  const flags = [
    "--column",
    "value",
    "--stat",
    "mean",
    "--reps",
    "100",
    "--method",
    "plain",
    "--workers",
    "1",
  ];
  const printed = String(execFileSync(process.execPath, [...command, ...flags], { stdio: "pipe" }));
  return {
    "load ms": Math.round(end - start),
    "longest hold ms": Math.round(longest),
    "command's peak MB": Math.round(printed.trim().split("\n").at(-1) / 1000),
  };
}

export default async function own() {
  const rows = {};
  for (const n of [30, 200, 1000]) rows[`u-kernel(abs(x-y),0,1), n = ${n}`] = await kernel(n);
  const [browser, folder] = [await launchChromium(), mkdtempSync(join(tmpdir(), "concentration-lab-"))];
  try {
    for (const size of [100_000, 300_000, 1_000_000])
      rows[`${size} rows`] = await load(browser, folder, size, false);
    rows["1000000 rows of four columns"] = await load(browser, folder, 1_000_000, true);
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true });
  }
  return rows;
}
