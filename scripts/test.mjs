import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setUp } from "./setup.mjs";
import { root, run, runNode } from "./shell.mjs";

setUp();
run("cargo", ["test"]);
runNode("scripts/build.mjs");
const { ensureBrowsers } = await import("./browser.mjs");
await ensureBrowsers();

const tests = ["tests/node", "tests/browser"].flatMap((folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith(".test.mjs"))
    .map((name) => join(folder, name)),
);
runNode("--test", ...tests);
