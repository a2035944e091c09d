// The manual's code, commands and scenarios. Its HTML runs in the browser tests.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { analyse, describe } from "concentration-lab";
import { root } from "../../scripts/shell.mjs";
import { blocksIn, manual, PAGES } from "../manual.mjs";

const node = (args, cwd) => execFileSync(process.execPath, args, { cwd, encoding: "utf8", stdio: "pipe" });
const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const WHOLE = PAGES.map(manual).join("\n");

test("every block of JavaScript runs", () => {
  const programs = PAGES.flatMap((page) => blocksIn(page, "js"));
  assert.ok(programs.length >= 2);
  for (const [i, program] of programs.entries()) {
    // Inside the package, so that it finds itself by name.
    const file = join(root, "tests", `example-${i}.mjs`);
    writeFileSync(file, program);
    try {
      node([file]);
    } finally {
      rmSync(file);
    }
  }
});

test("every command prints or writes something", (t) => {
  const home = mkdtempSync(join(tmpdir(), "concentration-lab-"));
  t.after(() => rmSync(home, { recursive: true }));
  writeFileSync(join(home, "marks.csv"), "exam\n61\n38\n80\n55\n72\n");
  const lines = found(WHOLE, /(?:^|^\| `)(?:concentration-lab|node dist\/cli\.js) ([a-z][^`\n]+)/gm);
  assert.ok(lines.length >= 9);
  for (const line of lines) {
    const args = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
    const printed = node([join(root, "dist/cli.js"), ...args, "--reps", "2000", "--method", "plain"], home);
    assert.ok(args.includes("--out") ? existsSync(join(home, args.at(-1))) : printed.trim(), line);
  }
});

test("every link to a scenario opens", async () => {
  const links = found(WHOLE, /`(?:index\.html)?#(\w+=[^`]+)`/g);
  assert.ok(links.length >= 5);
  for (const link of links) assert.ok((await describe(`${link}&reps=200&method=plain`)).sentence, link);
});

test("the reference gives the true defaults of distributions and statistics", async () => {
  for (const [key, heading] of Object.entries({ dist: "Distributions", stat: "Statistics" })) {
    const table = manual("reference").split(`### ${heading}\n`)[1].split("\n#")[0].split("|---|\n")[1];
    const canonical = async (text) =>
      (await analyse({ stat: "mean", n: 11, reps: 1, method: "plain", [key]: text }, { t: [] })).scenario[
        key
      ];
    const calls = found(table, /`(.+?)`/g);
    assert.ok(calls.length >= 15);
    for (const call of calls) assert.equal(await canonical(call), await canonical(call.split("(")[0]));
  }
});

test("the patterns of the recipes exist", () => {
  const files = found(manual("development"), /\]\(\.\.\/(.+?)\)/g);
  assert.ok(files.length >= 4);
  for (const file of files) assert.ok(existsSync(join(root, file)), file);
});
