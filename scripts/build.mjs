// Writes dist/. With --quick: an incremental build for development, larger and a little slower.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { setUp, TARGET } from "./setup.mjs";
import { ask, root, run, runNode } from "./shell.mjs";

const quick = process.argv.includes("--quick");
process.chdir(root);
setUp();
const esbuild = await import("esbuild");

const wasm = compile();
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
await bundleForBrowsers(wasm);
await bundleForNode(wasm);
const page = writePage();
if (!quick) writeTypes();
console.error(`dist/index.html: ${Math.round(gzipSync(page).length / 1000)} kB gzipped`);

function compile() {
  const profile = quick ? "quick" : "release";
  run("cargo", ["rustc", "--lib", "--crate-type", "cdylib", "--target", TARGET, "--profile", profile]);
  const compiled = join(process.env.CARGO_TARGET_DIR ?? "target", TARGET, profile, "concentration_lab.wasm");
  const strip = quick ? [] : ["--remove-name-section", "--remove-producers-section"];
  const output = [
    "--target",
    "web",
    "--omit-default-module-path",
    "--out-dir",
    "www/wasm",
    "--out-name",
    "lab",
  ];
  run("wasm-bindgen", [compiled, ...output, ...strip]);
  const file = "www/wasm/lab_bg.wasm";
  // Optional: it takes about a tenth off the size.
  // Long loops must stay calls of their own: an engine switches to optimised code only between calls.
  const flags = ["-O2", "--one-caller-inline-max-function-size=40"];
  if (!quick && ask("wasm-opt", "--version")) run("wasm-opt", [...flags, file, "-o", file]);
  return readFileSync(file);
}

function bundle(entry, options) {
  return esbuild.build({
    entryPoints: [entry],
    bundle: true,
    target: "es2022",
    charset: "ascii",
    ...options,
  });
}

/** A quarter smaller than gzip, which browsers could unpack by themselves. */
async function xz(bytes) {
  const { initModule, xzAsync } = await import("node-liblzma/wasm");
  const { default: start } = await import("node-liblzma/wasm/liblzma.js");
  // The library would fetch its own wasm, which Node cannot do from a file.
  const wasmBinary = readFileSync("node_modules/node-liblzma/lib/wasm/liblzma.wasm");
  await initModule(() => start({ wasmBinary }));
  return Buffer.from(await xzAsync(bytes, { preset: quick ? 0 : 6 }));
}

async function bundleForBrowsers(wasm) {
  const common = { minify: !quick, loader: { ".css": "text" } };
  const worker = await bundle("www/engine/browser-worker.ts", { ...common, write: false });
  const define = {
    WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text),
    WASM_XZ_BASE64: JSON.stringify((await xz(wasm)).toString("base64")),
  };
  const element = await bundle("www/element/define.ts", { ...common, define, write: false });
  // Inside a script element, "<!--" can make the HTML parser miss the closing tag.
  const script = element.outputFiles[0].text.replaceAll("<!--", "\\x3C!--");
  // The name lets the script copy itself into a saved page.
  writeFileSync("dist/concentration-lab.js", `(function concentrationLab(){${script}})();\n`);
  await bundle("www/engine/browser.ts", { ...common, define, format: "esm", outfile: "dist/browser.js" });
}

async function bundleForNode(wasm) {
  const common = { platform: "node", format: "esm", mainFields: ["module", "main"] };
  writeFileSync("dist/lab.wasm", wasm);
  await bundle("www/engine/node.ts", { ...common, outfile: "dist/node.js" });
  await bundle("www/engine/node-worker.ts", { ...common, outfile: "dist/node-worker.js" });
  await bundle("www/cli/main.ts", { ...common, outfile: "dist/cli.js" });
}

function writePage() {
  const script = readFileSync("dist/concentration-lab.js", "utf8");
  const tag = '<script src="dist/concentration-lab.js"></script>';
  const page = readFileSync("index.html", "utf8").replace(tag, () => `<script>${script}</script>`);
  writeFileSync("dist/index.html", page);
  return page;
}

function writeTypes() {
  runNode("node_modules/typescript/bin/tsc");
  mkdirSync("dist/types/wasm");
  const libraries = '/// <reference lib="dom" />\n/// <reference lib="esnext.disposable" />\n';
  writeFileSync("dist/types/wasm/lab.d.ts", libraries + readFileSync("www/wasm/lab.d.ts", "utf8"));
}
