// Writes dist/. With --quick: an incremental build for development, larger and a little slower.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { notices } from "./licences.mjs";
import { setUp, TARGET } from "./setup.mjs";
import { root, run, runNode } from "./shell.mjs";

const quick = process.argv.includes("--quick");
process.chdir(root);
setUp();
const esbuild = await import("esbuild");
const { BROWSER_TARGETS, SCRIPT_SYNTAX, importFromShell, legalComment, loweredStyles, safeInPages } =
  await import("./lowering.mjs");
const { pack } = await import("./packing.mjs");

/** The files that have been bundled. */
const sources = new Set();

const asText = async ({ path }) => ({ contents: await loweredStyles(path, !quick), loader: "text" });
const styles = { name: "styles", setup: (build) => build.onLoad({ filter: /\.css$/ }, asText) };

/** Temml as its own bundle has it, but for the package of chemical formulas. */
function withoutChemistry({ path }) {
  const packageOf = (name) => readFileSync(join(path, `../../contrib/${name}/${name}.js`), "utf8");
  const macros = ["texvc", "physics"].map(packageOf).join("\n");
  return { contents: `import temml from "../temml.js";\n${macros}\nexport default temml;` };
}
const leanTemml = {
  name: "temml",
  setup: (build) => build.onLoad({ filter: /temml\.mjs$/ }, withoutChemistry),
};

const wasm = compile();
const [forBrowsers, forNode] = [await bundleForBrowsers(wasm), await bundleForNode()];
const licences = notices([...sources]);
// The name lets the script copy itself, with the notices, into a saved page.
const script = safeInPages(
  `(function concentrationLab(){${forBrowsers.element}${legalComment(licences)}})();\n`,
);
const page = pageWith(script, await openingPicture(wasm));
write({
  "index.html": page,
  "concentration-lab.js": script,
  "browser.js": forBrowsers.api + legalComment(licences),
  "lab.wasm": wasm,
  "LICENSES.txt": licences,
  ...forNode,
});
if (!quick) writeTypes();
console.error(`dist/index.html: ${Math.round(gzipSync(page).length / 1000)} kB gzipped`);

function compile() {
  const profile = quick ? "quick" : "release";
  const options = ["--target", TARGET, "--profile", profile, ...(quick ? [] : withoutOwnPaths())];
  run("cargo", ["rustc", "--lib", "--crate-type", "cdylib", ...options]);
  const compiled = join(process.env.CARGO_TARGET_DIR ?? "target", TARGET, profile, "concentration_lab.wasm");
  const glue = ["--target", "web", "--omit-default-module-path", "--experimental-reset-state-function"];
  const strip = quick ? [] : ["--remove-name-section", "--remove-producers-section"];
  run("wasm-bindgen", [compiled, "--out-dir", "www/wasm", "--out-name", "lab", ...glue, ...strip]);
  return readFileSync("www/wasm/lab_bg.wasm");
}

/** The place of a panic in a crate would name the builder's own folders. */
function withoutOwnPaths() {
  const flag = `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`;
  return ["--config", `target.${TARGET}.rustflags=${JSON.stringify([flag])}`];
}

async function bundle(entry, options) {
  const common = { bundle: true, write: false, metafile: true };
  const { outputFiles, metafile } = await esbuild.build({ entryPoints: [entry], ...common, ...options });
  for (const source of Object.keys(metafile.inputs)) if (!source.includes(":")) sources.add(source);
  return outputFiles[0].text;
}

async function bundleForBrowsers(wasm) {
  const common = { minify: !quick, target: BROWSER_TARGETS, plugins: [styles, leanTemml] };
  const { base64, lengths } = await pack(wasm, quick ? 0 : 6);
  const define = {
    WORKER_SOURCE: JSON.stringify(await bundle("www/engine/browser-worker.ts", common)),
    PACKED_WASM: JSON.stringify(base64),
    WASM_LENGTHS: JSON.stringify(lengths),
  };
  return {
    element: await bundle("www/element/define.ts", { ...common, define, ...SCRIPT_SYNTAX }),
    api: await bundle("www/engine/browser.ts", { ...common, define, format: "esm" }),
  };
}

async function bundleForNode() {
  const common = { platform: "node", target: "node20", format: "esm", mainFields: ["module", "main"] };
  return {
    "node.js": await bundle("www/engine/node.ts", common),
    "node-worker.js": await bundle("www/engine/node-worker.ts", common),
    "cli.js": await bundle("www/cli/main.ts", common),
  };
}

/** Runs the default scenario to its end, on this thread. */
async function openingPicture(wasm) {
  const { lazyRuntime, openingOf } = await importFromShell(["engine/runtime.ts", "ui/opening.ts"], [styles]);
  const spawn = () => {
    throw new Error("the build has no workers");
  };
  const runtime = await lazyRuntime({ cores: 1, compile: () => WebAssembly.compile(wasm), spawn })();
  return openingOf(runtime, () => {}, Number.POSITIVE_INFINITY);
}

function pageWith(script, opening) {
  const tag = '<script src="dist/concentration-lab.js"></script>';
  const [before, after] = readFileSync("index.html", "utf8").split(tag);
  return `${before.replace(/<p>.*<\/p>/, () => opening)}<script>${script}</script>${after}`;
}

function write(files) {
  rmSync("dist", { recursive: true, force: true });
  mkdirSync("dist");
  for (const [name, contents] of Object.entries(files))
    writeFileSync(join("dist", name), contents, { mode: name === "cli.js" ? 0o755 : 0o644 });
}

function writeTypes() {
  runNode("node_modules/typescript/bin/tsc");
  mkdirSync("dist/types/wasm");
  const libraries = '/// <reference lib="dom" />\n/// <reference lib="esnext.disposable" />\n';
  writeFileSync("dist/types/wasm/lab.d.ts", libraries + readFileSync("www/wasm/lab.d.ts", "utf8"));
}
