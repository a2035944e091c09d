// Finds a Chromium for the tests and benchmarks, installing one if there is none.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { ask, run, runNode } from "./shell.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    NAMES.map((name) => join(folder, name)),
  );
  return process.env.CHROMIUM ?? [...onPath, chromium.executablePath()].find(existsSync);
}

export function ensureChromium() {
  if (findChromium()) return;
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version") && ask("apt-get", "--version")) {
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-qq", "--yes", "--no-install-recommends", "chromium", "fonts-liberation"]);
  } else {
    runNode("node_modules/playwright-core/cli.js", "install", "chromium");
  }
}

export function launchChromium() {
  ensureChromium();
  return chromium.launch({ executablePath: findChromium() });
}
