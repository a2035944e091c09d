import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { figure } from "../../dist/node.js";

const cli = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const run = (line) => spawnSync(process.execPath, [cli, ...line.split(" ")], { encoding: "utf8" });

test("analyse prints a table or JSON, and exits by itself", () => {
  // √(ln(100) / 400)
  assert.match(run("analyse --stat mean --n 200 --reps 1e4").stdout, /^hoeffding +0\.1073$/m);
  const { stdout, status } = run("analyse --stat=mean --n 200 --reps 1e4 --t 0.02 --json");
  assert.equal(status, 0);
  assert.deepEqual(
    JSON.parse(stdout).tail.map((point) => point.t),
    [0.02],
  );
});

test("analyse gives each bound at each t, marks an approximation, and refutes a false claim", () => {
  const coin = "analyse --dist bernoulli(0.5) --stat mean --n 100 --reps 1e4 --t 0.25,0.1";
  const { stdout } = run(`${coin} --inclusive on --claim exp(-3*n*t^2)`);
  // SciPy's binom.sf(74, 100, 0.5), and norm.sf at 5 and 2.
  assert.match(stdout, /^0\.25 +2\.818e-7 /m);
  assert.match(stdout, /^normal +2\.867e-7 +0\.02275 +\(an approximation, not a bound\)$/m);
  assert.match(stdout, /^markov +0\.6667 +0\.8333$/m);
  assert.match(stdout, /^hoeffding +3\.727e-6 +0\.1353$/m);
  assert.match(
    stdout,
    /^claim +0\.1239 \(false: at t = 0\.17 it allows 0\.0001717, but the truth is 0\.0004369\)$/m,
  );
  assert.match(stdout, /^berry-esseen +infinite: it says nothing$/m);
  assert.doesNotMatch(run(coin).stdout, /claim|inclusive|2\.818e-7/);
  assert.match(run(`${coin} --claim exp(-2nt^2)`).stderr, /claim=.*2\*n\*t/);
});

test("bad input gives one line and status 2", () => {
  const cases = [
    ["analyse --n -3", /n=-3: /],
    ["analyse --detla 0.1", /did you mean delta/],
    ["analyse --n --json", /--n needs a value/],
    ["figure --view tale", /did you mean tail/],
    ["plot", /not a command/],
  ];
  for (const [line, message] of cases) {
    const { stdout, stderr, status } = run(line);
    assert.deepEqual([status, stdout, stderr.trimEnd().split("\n").length], [2, "", 1]);
    assert.match(stderr, message);
  }
});

test("help lists the names that a scenario may use", () => {
  const { stdout } = run("--help");
  assert.match(stdout, /delta[\s\S]*beta\(a,b\)[\s\S]*u-gini[\s\S]*weak-bernstein/);
  assert.equal(stdout.match(/^ +draw /gm).length, 1);
});

test("with no command it serves the application", async (t) => {
  const server = spawn(process.execPath, [cli, "--port", "0"]);
  t.after(() => server.kill());
  const [url] = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:\d+\//);
  const page = await (await fetch(url)).text();
  assert.ok(page === readFileSync(new URL("../../dist/index.html", import.meta.url), "utf8"));
  assert.equal((await fetch(`${url}cli.js`)).status, 404);
});

// The goal is 750 kB, and is missed: docs/development.md says why.
test("the application has not grown past 810 kB gzipped (a quick build has)", () => {
  const { length } = gzipSync(readFileSync(new URL("../../dist/index.html", import.meta.url)));
  assert.ok(length <= 810_000, `${length} bytes`);
});

test("figure takes its format from the name of the file, and refuses one that it cannot write", async (t) => {
  const home = mkdtempSync(join(tmpdir(), "concentration-lab-"));
  t.after(() => rmSync(home, { recursive: true }));
  const write = (name, ...flags) =>
    spawnSync(process.execPath, [cli, "figure", "--reps=500", ...flags, "--out", name], {
      cwd: home,
      encoding: "utf8",
    });
  write("f.TEX", "--width=400", "--height=300", "--sentence=off");
  const tikz = await figure({ reps: 500 }, { format: "tikz", width: 400, height: 300, sentence: false });
  assert.equal(readFileSync(join(home, "f.TEX"), "utf8"), tikz);
  assert.match(tikz, /^\\useasboundingbox \(0,0\) rectangle \(400,300\);$/m);
  for (const name of ["f.pdf", "f.png"]) {
    const { status, stderr } = write(name);
    assert.equal(status, 2);
    assert.match(stderr, /SVG \(\.svg\) or TikZ \(\.tex\)/);
  }
  assert.match(write("f.svg", "--format=tikz").stderr, /asks for svg/);
  assert.match(write("f.svg", "--width=wide", "--reps=1e10").stderr, /width=wide: must be/);
  assert.deepEqual(readdirSync(home), ["f.TEX"]);
});
