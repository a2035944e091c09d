// Gets what the build needs. Whatever it installs for that goes into node_modules and .toolchain.
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { ask, fail, root, run } from "./shell.mjs";

export const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";
export const toolchain = (...path) => join(root, ".toolchain", ...path);
const read = (name) => readFileSync(join(root, name), "utf8");

export function setUp() {
  // On Windows, conda puts programs under Library.
  const folders = ["rust/bin", "rust/Library/bin", "bindgen/bin"].map((folder) => toolchain(folder));
  process.env.PATH = [...folders, process.env.PATH].join(delimiter);
  const packages = Object.keys(JSON.parse(read("package.json")).devDependencies);
  if (!packages.every((name) => existsSync(join(root, "node_modules", name))))
    run("npm", ["ci", "--include=dev", "--ignore-scripts"]);
  installRust();
  installBindgen();
}

export function installFromConda(folder, ...packages) {
  const where = ["--prefix", toolchain(folder), "--channel", "conda-forge"];
  run("micromamba", ["create", "--yes", "--quiet", ...where, ...packages]);
}

const isInstalled = (name) => ask("dpkg", "--status", name)?.includes("ok installed");

/** False where Debian's packages cannot be had. */
export function installFromDebian(...packages) {
  if (packages.every(isInstalled)) return true;
  if (!(process.getuid?.() === 0 && existsSync("/etc/debian_version") && ask("apt-get", "--version")))
    return false;
  console.error(`Installing ${packages.join(", ")} system-wide, with apt.`);
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-qq", "--yes", "--no-install-recommends", ...packages]);
  return true;
}

function installRust() {
  const [, least] = read("Cargo.toml").match(/^rust-version = "(.+)"/m);
  const found = ask("rustc", "--version")?.split(" ")[1];
  const isRecent = found?.localeCompare(least, "en", { numeric: true }) >= 0;
  if (isRecent && existsSync(ask("rustc", "--print", "target-libdir", "--target", TARGET) ?? "")) return;

  const needs = `The build needs Rust ${least} or later for ${TARGET}${found ? `, and found ${found}` : ""}.`;
  if (ask("micromamba", "--version"))
    installFromConda("rust", `rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`);
  else if (!ask("rustup", "--version")) fail(`${needs} Install rustup (https://rustup.rs) or micromamba.`);
  else if (isRecent) run("rustup", ["target", "add", TARGET]);
  else fail(`${needs} Run \`rustup update stable\` and \`rustup default stable\`.`);
}

/** The command must have the very version of the crate. */
function installBindgen() {
  const [, version] = read("Cargo.lock").match(/name = "wasm-bindgen"\s+version = "(.+)"/);
  if (ask("wasm-bindgen", "--version") === `wasm-bindgen ${version}`) return;
  console.error(`Compiling wasm-bindgen ${version}. This takes a few minutes, once.`);
  const what = ["wasm-bindgen-cli", "--version", version, "--bin", "wasm-bindgen"];
  // It runs for a second per build, so compiling it quickly matters more than optimising it.
  run("cargo", ["install", ...what, "--locked", "--debug", "--force", "--root", toolchain("bindgen")]);
}
