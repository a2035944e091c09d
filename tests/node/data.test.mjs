import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { describe, readTable, simulate } from "concentration-lab";

const cli = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const run = (line, input) =>
  spawnSync(process.execPath, [cli, ...line.split(" ")], { encoding: "utf8", input });
const MARKS = "Spring term\r\nname; Exam ;age\r\nAnn;61,5;20\r\nBo;NA;21\r\nCy;38,5;19\r\nDi;80;22\r\n";

test("a column becomes the distribution, with its observed or declared range", () => {
  const line = "analyse --data - --column exam --stat mean --n 10 --reps 100 --json";
  const observed = run(line, MARKS);
  assert.match(observed.stderr, /3 values, from 38.5 to 80; 2 rows left out.* observed range/);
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
    ["", "x\n1\nabsent\n", /row 3 .*--skip 3 .*--missing absent/],
    [" --header top", MARKS, /header=top: must be a row's number/],
    ["", "PK\x03\x04", /save it as CSV/],
  ];
  for (const [flags, table, expected] of cases) {
    const { stderr, status } = run(`analyse --data -${flags}`, table);
    assert.match(stderr, expected);
    assert.deepEqual([status, stderr.trim().split("\n").length], [2, 1]);
  }
});

const fixture = (name) => readFileSync(new URL(`../fixtures/tables/${name}`, import.meta.url));
/** Each file, what is said about it, and the size and mean of its column. */
const EXPORTS = [
  ["canvas.csv", { column: "Exam (501)" }, 8, 70.75],
  ["moodle-quiz.csv", { column: "Grade/100.00" }, 8, 70.75],
  ["class-average.csv", { column: "exam" }, 8, 70.75],
  ["total-colon.csv", { column: "exam" }, 8, 70.75],
  ["pandas-series.csv", { header: 1 }, 8, 70.75],
  ["numbered-questions.csv", { column: "2" }, 8, 35.375],
  ["spaces-3digit.dat", { column: "1", separator: "spaces" }, 8, 70.625],
  ["r-write-table-na.tsv", { column: "exam" }, 8, 70.75],
  ["percent-id.csv", { column: "exam" }, 8, 70.75],
  ["euro-semicolon.csv", {}, 4, 66.95],
  ["canvas.csv", { column: "Current Score" }, 8, 70.75],
  ["canvas-excused.csv", { column: "Exam (501)" }, 8, 70.75],
  ["moodle-dash.csv", { column: "Quiz: Exam (Real)" }, 8, 70.75],
  ["qualtrics.csv", { column: "Q1" }, 8, 70.75],
  ["forms.csv", { column: "Score" }, 8, 70.75],
  ["r-write-table.tsv", { column: "exam" }, 8, 70.75],
  ["spaces.dat", { column: "exam" }, 8, 70.75],
  ["percent.csv", { column: "exam" }, 8, 70.75],
  ["cp1252.csv", { column: 2 }, 8, 70.75],
  ["utf16.txt", { column: "exam" }, 8, 70.75],
  ["sep-pipe.csv", { column: "exam" }, 8, 70.75],
  ["savetxt.csv", { column: "exam" }, 8, 70.75],
  ["databank.csv", { column: "2020 [YR2020]" }, 8, 70.75],
  ["sas-dot.csv", { column: "exam" }, 8, 70.75],
  ["truefalse.csv", { column: "correct" }, 8, 0.75],
  ["row-names.csv", { column: "waiting" }, 4, 66.5],
  ["absent-in-first-row.csv", { column: "Exam" }, 21, 68.66666666666667],
];

test("the usual exports give their marks, and nothing else", async () => {
  for (const [name, options, size, mean] of EXPORTS) {
    const { dist } = await readTable(fixture(name), options).catch((error) =>
      assert.fail(`${name}: ${error.message}`),
    );
    const { numbers } = await describe({ view: "certificate", stat: "mean", dist }, { workers: 1 });
    assert.equal(numbers.size, size, name);
    assert.ok(Math.abs(numbers.value - mean) < 1e-9, name);
  }
});

test("the API lists the rows left out, and says how to settle a doubt", async () => {
  const { leftOut } = await readTable(fixture("canvas.csv"), { column: "Exam (501)", skip: [4, "6-7"] });
  assert.deepEqual(leftOut, [
    { reason: 'not an observation ("Points Possible")', rows: [[2, 2]] },
    {
      reason: "as you asked",
      rows: [
        [4, 4],
        [6, 7],
      ],
    },
  ]);
  await assert.rejects(readTable(fixture("pandas-series.csv")), /\{ header: 1 \} or \{ header: "none" \}/);
  await assert.rejects(readTable(fixture("percent-id.csv")), /choose a column.*id, exam/);
  await assert.rejects(readTable("x\n1\n", { colum: "x" }), /did you mean column/);
  await assert.rejects(readTable(null), /text or its bytes/);
  assert.equal(
    (await readTable("a,b\n1,3,71\n2,4,52", { column: "a", rowNames: true })).dist,
    'data(3,4,name="a")',
  );
});

test("a byte-order mark is honoured, and other bytes matter only in the chosen column", async () => {
  const text = "\ufeffÉlève\tPrüfung\nZoë\t61\nBo\t45\n";
  for (const bytes of [
    Buffer.from(text),
    Buffer.from(text, "utf16le"),
    Buffer.from(text, "utf16le").swap16(),
  ]) {
    assert.equal((await readTable(bytes, { column: "Prüfung" })).dist, 'data(45,61,name="Prüfung")');
  }
  assert.equal((await readTable(Buffer.from("name,exam\nZoë,61\n", "latin1"))).size, 1);
  await assert.rejects(readTable(fixture("cp1252-nbsp.csv")), /row 2 .* not UTF-8/);
  await assert.rejects(readTable(fixture("cp1252.csv"), { column: "Prüfung" }), /header is not UTF-8/);
});

test("the command lists the rows left out, and its flags overrule the reader", () => {
  const table = "Exported,2024\nname,exam\nAnn,61\nBo,absent\nCy,-99\nDi,45\nEd,7\nFay,8\nMean,53\n";
  const line = "certify --data - --stat mean --json --header 2 --missing absent,-99 --skip 7 --skip 8";
  const { stdout, stderr } = run(line, table);
  assert.deepEqual(stderr.trimEnd().split("\n").slice(1), [
    "  left out row 1: above the header",
    "  left out rows 4-5: no value",
    "  left out rows 7-8: as you asked",
    '  left out row 9: not an observation ("Mean")',
  ]);
  assert.equal(JSON.parse(stdout).numbers.size, 2);
  assert.equal(JSON.parse(run(`${line} --keep 9`, table).stdout).numbers.size, 3);
});

test("certify fails where it has no certificate to give", () => {
  for (const [flags, expected] of [
    ["--dist data(0:1000000,1) --stat mean", /at most 1,000,000 values/],
    ["--dist data(1,2,3) --stat u-wilcoxon", /its centre/],
  ]) {
    const { stdout, stderr, status } = run(`certify --range 0,5 ${flags}`);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, expected);
  }
});

test("a 90 MB line of commas is refused in a few times its size", () => {
  const peak = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';
  const input = Buffer.alloc(90e6, ",");
  const { stdout, stderr } = spawnSync(process.execPath, ["--import", peak, cli, "certify", "--data", "-"], {
    input,
    encoding: "utf8",
  });
  assert.match(stderr, /row 1 is past the limit of 2,000 columns/);
  assert.ok(Number(stdout) < 800_000, `${stdout.trim()} kB`);
});

test("the vector loops count an undefined kernel as the lower end", async () => {
  for (const kernel of ["ln(-1-x)", "min(1,sqrt(-1-x))", "max(sqrt(-1-x),1)", "1<sqrt(-1-x)"]) {
    const values = await simulate({ stat: `u-kernel(${kernel},-3,2)`, n: 8, reps: 4 });
    assert.deepEqual([...values], [-3, -3, -3, -3], kernel);
  }
});
