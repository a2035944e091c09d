// Finds browsers for the tests and benchmarks, installing what is missing: as root on Debian, system-wide.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, webkit } from "playwright-core";
import { OLDEST } from "./lowering.mjs";
import { installFromConda, installFromDebian, toolchain } from "./setup.mjs";
import { ask, runNode } from "./shell.mjs";
import { launchDriver } from "./webdriver.mjs";

const CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

const onPath = (...names) =>
  process.env.PATH.split(delimiter)
    .flatMap((folder) => names.flatMap((name) => [join(folder, name), join(folder, `${name}.exe`)]))
    .find(existsSync);

const installFromPlaywright = (name) => runNode("node_modules/playwright-core/cli.js", "install", name);

const findChromium = () =>
  process.env.CHROMIUM ?? onPath(...CHROMIUM_NAMES) ?? [chromium.executablePath()].find(existsSync);

function ensureChromium() {
  if (!(findChromium() || installFromDebian("chromium", "fonts-liberation")))
    installFromPlaywright("chromium");
  return findChromium();
}

export const launchChromium = () => chromium.launch({ executablePath: ensureChromium() });

const findFirefox = () => process.env.FIREFOX ?? onPath("firefox-esr", "firefox");

async function ensureFirefox() {
  if (findFirefox() || installFromDebian("firefox-esr")) return findFirefox();
  const { detectBrowserPlatform, install, resolveBuildId } = await import("@puppeteer/browsers");
  const buildId = await resolveBuildId("firefox", detectBrowserPlatform(), "stable");
  return (await install({ browser: "firefox", buildId, cacheDir: toolchain() })).executablePath;
}

/** Playwright drives only its own build of Firefox; Puppeteer drives any recent one, over WebDriver BiDi. */
export async function launchFirefox(extraPrefsFirefox = {}) {
  const { launch } = await import("puppeteer-core");
  return launch({
    browser: "firefox",
    executablePath: await ensureFirefox(),
    extraPrefsFirefox,
    timeout: 120_000,
  });
}

/** True for WebKitGTK, and false for Playwright's own build. */
function ensureWebKit() {
  if (onPath("WebKitWebDriver") && onPath("xvfb-run")) return true;
  if (installFromDebian("webkit2gtk-driver", "xvfb", "xauth")) return true;
  if (!existsSync(webkit.executablePath())) installFromPlaywright("webkit");
  return false;
}

export const launchWebKit = () =>
  ensureWebKit() ? launchDriver(["xvfb-run", "--auto-servernum", "WebKitWebDriver"], {}) : webkit.launch();

const oldestFirefox = (program) => toolchain(`firefox-${OLDEST.Firefox}`, "bin", program);

/** False where it cannot be had: it is conda-forge's build, and needs a library from Debian besides those of any Firefox. */
export function ensureOldestFirefox() {
  const isHere = existsSync(oldestFirefox("geckodriver"));
  if (!(isHere || ask("micromamba", "--version"))) return false;
  if (!installFromDebian("libdbus-glib-1-2")) return false;
  if (!isHere) installFromConda(`firefox-${OLDEST.Firefox}`, `firefox=${OLDEST.Firefox}`, "geckodriver");
  return true;
}

export const launchOldestFirefox = () =>
  launchDriver([oldestFirefox("geckodriver")], {
    "moz:firefoxOptions": { binary: oldestFirefox("FirefoxApp/firefox"), args: ["-headless"] },
  });

/** The tests run side by side, and apt cannot. */
export async function ensureBrowsers() {
  ensureChromium();
  await ensureFirefox();
  ensureWebKit();
  ensureOldestFirefox();
}
