// Gets what the build needs. Whatever it installs goes into node_modules and .toolchain.
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { ask, fail, root, run } from "./shell.mjs";

export const TARGET = "wasm32-unknown-unknown";
const RUST_VERSION = "1.96.0";
const rust = join(root, ".toolchain", "rust");
const bindgen = join(root, ".toolchain", "bindgen");

export function setUp() {
  process.env.PATH = [join(rust, "bin"), join(bindgen, "bin"), process.env.PATH].join(delimiter);
  if (!existsSync(join(root, "node_modules", "esbuild")))
    run("npm", ["ci", "--include=dev", "--ignore-scripts"]);
  if (!hasTarget()) installTarget();
  installBindgen();
}

function hasTarget() {
  const libraries = ask("rustc", "--print", "target-libdir", "--target", TARGET);
  return libraries !== undefined && existsSync(libraries);
}

function installTarget() {
  if (ask("micromamba", "--version")) {
    const packages = [`rust=${RUST_VERSION}`, `rust-std-${TARGET}=${RUST_VERSION}`, "binaryen"];
    run("micromamba", [
      "create",
      "--yes",
      "--quiet",
      "--prefix",
      rust,
      "--channel",
      "conda-forge",
      ...packages,
    ]);
  } else if (ask("rustup", "--version")) {
    run("rustup", ["target", "add", TARGET]);
  } else {
    fail(
      `Install Rust (https://rustup.rs) or micromamba, then try again: the build needs Rust for ${TARGET}.`,
    );
  }
}

/** The command must have the very version of the crate. */
function installBindgen() {
  const [, version] = readFileSync(join(root, "Cargo.lock"), "utf8").match(
    /name = "wasm-bindgen"\s+version = "(.+)"/,
  );
  if (ask("wasm-bindgen", "--version") === `wasm-bindgen ${version}`) return;
  console.error(`Compiling wasm-bindgen ${version}. This takes a few minutes, once.`);
  const what = ["wasm-bindgen-cli", "--version", version, "--bin", "wasm-bindgen"];
  // It runs for a second per build, so compiling it quickly matters more than optimising it.
  run("cargo", ["install", ...what, "--locked", "--debug", "--force", "--root", bindgen]);
}
