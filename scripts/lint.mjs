// Checks format, lints and types. With --fix, rewrites what can be rewritten first.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setUp } from "./setup.mjs";
import { root, run, runNode } from "./shell.mjs";

const fix = process.argv.includes("--fix");
setUp();

// `cargo fmt` misses the modules that `register!` declares.
const rustFiles = ["src", "tests"].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((name) => name.endsWith(".rs"))
    .map((name) => join(folder, name)),
);
run("rustfmt", ["--edition", "2024", ...(fix ? [] : ["--check"]), ...rustFiles]);
runNode("node_modules/@biomejs/biome/bin/biome", "check", "--error-on-warnings", ...(fix ? ["--write"] : []));
run("cargo", ["clippy", "--all-targets", "--", "-D", "warnings"]);
run("cargo", ["clippy", "--no-default-features", "--", "-D", "warnings"]);

// The types of the wasm module come from a build.
if (!existsSync(join(root, "www/wasm/lab.d.ts"))) runNode("scripts/build.mjs", "--quick");
runNode("node_modules/typescript/bin/tsc", "--noEmit");
