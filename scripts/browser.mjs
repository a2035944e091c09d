// Finds Chromium and Firefox for the tests and benchmarks, installing what is missing.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { ask, root, run, runNode } from "./shell.mjs";

const CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

const onPath = (names) =>
  process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));

/** False where Debian's packages cannot be had. */
function installFromDebian(...packages) {
  if (!(process.getuid?.() === 0 && existsSync("/etc/debian_version") && ask("apt-get", "--version")))
    return false;
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-qq", "--yes", "--no-install-recommends", ...packages]);
  return true;
}

const findChromium = () =>
  process.env.CHROMIUM ?? [...onPath(CHROMIUM_NAMES), chromium.executablePath()].find(existsSync);

export function ensureChromium() {
  if (findChromium() || installFromDebian("chromium", "fonts-liberation")) return;
  runNode("node_modules/playwright-core/cli.js", "install", "chromium");
}

export function launchChromium() {
  ensureChromium();
  return chromium.launch({ executablePath: findChromium() });
}

const findFirefox = () => process.env.FIREFOX ?? onPath(["firefox-esr", "firefox"]).find(existsSync);

/** Returns the path of the program. */
export async function ensureFirefox() {
  if (findFirefox() || installFromDebian("firefox-esr")) return findFirefox();
  const { detectBrowserPlatform, install, resolveBuildId } = await import("@puppeteer/browsers");
  const buildId = await resolveBuildId("firefox", detectBrowserPlatform(), "stable");
  return (await install({ browser: "firefox", buildId, cacheDir: join(root, ".toolchain") })).executablePath;
}

/** Playwright drives only its own build of Firefox; Puppeteer drives any, over WebDriver BiDi. */
export async function launchFirefox(extraPrefsFirefox = {}) {
  const { launch } = await import("puppeteer-core");
  return launch({
    browser: "firefox",
    executablePath: await ensureFirefox(),
    extraPrefsFirefox,
    timeout: 120_000,
  });
}
