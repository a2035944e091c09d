import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { simulate } from "concentration-lab";

const cli = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const run = (line, input) =>
  spawnSync(process.execPath, [cli, ...line.split(" ")], { encoding: "utf8", input });
const MARKS = "Spring term\r\nname; Exam ;age\r\nAnn;61,5;20\r\nBo;NA;21\r\nCy;38,5;19\r\nDi;80;22\r\n";

test("a column becomes the distribution, with its observed or declared range", () => {
  const line = "analyse --data - --column exam --stat mean --n 10 --reps 100 --json";
  const observed = run(line, MARKS);
  assert.match(observed.stderr, /3 values, from 38.5 to 80; 1 empty or NA skipped.* observed range/);
  const { mean, M } = JSON.parse(observed.stdout);
  assert.deepEqual([mean.value, M], [60, 4.15]);
  assert.equal(JSON.parse(run(`${line} --range 0,100`, MARKS).stdout).M, 10);
});

test("certify gives the sample's own intervals", () => {
  const { stdout } = run("certify --data - --range 0,1 --stat mean --delta 0.1 --json", "0\n1\n".repeat(100));
  const { numbers } = JSON.parse(stdout);
  assert.ok(Math.abs(numbers["hoeffding.hi"] - (0.5 + Math.sqrt(Math.log(20) / 400))) < 1e-12);
});

test("a table that cannot be read gives one line and status 2", () => {
  const cases = [
    ["", MARKS, /choose a column; the columns of numbers are: Exam, age/],
    [" --column name", MARKS, /row 3 has "Ann"/],
    [" --column exam --range 0,70", MARKS, /must hold every value/],
    ["", "a;b\nx;1,234\n", /row 2 .*--decimal/],
    ["", "PK\x03\x04", /save it as CSV/],
  ];
  for (const [flags, table, expected] of cases) {
    const { stderr, status } = run(`analyse --data -${flags}`, table);
    assert.match(stderr, expected);
    assert.deepEqual([status, stderr.trim().split("\n").length], [2, 1]);
  }
});

test("the vector loops count an undefined kernel as the lower end", async () => {
  for (const kernel of ["ln(-1-x)", "min(1,sqrt(-1-x))", "max(sqrt(-1-x),1)", "1<sqrt(-1-x)"]) {
    const values = await simulate({ stat: `u-kernel(${kernel},-3,2)`, n: 8, reps: 4 });
    assert.deepEqual([...values], [-3, -3, -3, -3], kernel);
  }
});
