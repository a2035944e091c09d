import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { command, root } from "../../scripts/shell.mjs";

const home = mkdtempSync(join(tmpdir(), "concentration-lab-"));
after(() => rmSync(home, { recursive: true }));
const run = (program, args, cwd = home) =>
  execFileSync(...command(program, args, { cwd, encoding: "utf8", stdio: "pipe" }));

// dist/ is built already, and other tests are reading it.
run("npm", ["pack", "--ignore-scripts", "--pack-destination", home], root);
const [filename] = readdirSync(home);
writeFileSync(join(home, "package.json"), '{ "type": "module" }');
run("npm", ["install", "--offline", "--no-audit", `./${filename}`]);

test("the installed command serves the application", async (t) => {
  assert.match(run("npx", ["--offline", "concentration-lab", "--help"]), /^Usage/);
  // Not through npx, whose child would outlive it.
  const server = spawn(process.execPath, [
    join(home, "node_modules/concentration-lab/dist/cli.js"),
    "--port",
    "0",
  ]);
  t.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  const response = await fetch(String(line).match(/http:\S+/)[0]);
  assert.equal(await response.text(), readFileSync(join(root, "dist/index.html"), "utf8"));
});

test("the installed modules import on a server, with types that catch a mistake", () => {
  const program = `import "concentration-lab/element";
    import { analyse } from "concentration-lab";
    const { bounds } = await analyse({ stat: "mean", n: 200, reps: 100 });
    if (bounds.hoeffding?.applies) console.log(bounds.hoeffding.radius.toFixed(9));`;
  writeFileSync(join(home, "use.js"), program);
  assert.equal(run("node", ["use.js"]).trim(), Math.sqrt(Math.log(100) / 400).toFixed(9));

  const check = (text) => {
    writeFileSync(join(home, "use.ts"), text);
    const tsc = join(root, "node_modules/typescript/bin/tsc");
    run("node", [tsc, "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "use.ts"]);
  };
  check(program);
  assert.throws(() => check(program.replace("reps: 100", 'side: "left"')), { stdout: /"left"/ });
});
