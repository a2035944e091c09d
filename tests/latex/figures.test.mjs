// The TikZ export under pdflatex, in a document that loads nothing but tikz. `npm run latex` runs this.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { figure } from "../../dist/node.js";
import { root } from "../../scripts/shell.mjs";
import { VIEWS } from "../views.mjs";

const QUICK = "reps=2000&method=plain";
const tikz = (link, options) => figure(`${link}&${QUICK}`, { format: "tikz", ...options });
const named = (name) => `stat=mean&n=10&dist=${encodeURIComponent(`data(1,2,5,name="${name}")`)}`;

/** Sets each picture on a page of its own, and fails on anything that LaTeX remarks on. Returns the folder. */
function compile(t, pictures, preamble = "") {
  const home = mkdtempSync(join(tmpdir(), "concentration-lab-"));
  t.after(() => rmSync(home, { recursive: true }));
  const pages = pictures.map((picture, index) => {
    writeFileSync(join(home, `figure-${index}.tex`), picture);
    return `\\noindent\\input{figure-${index}}\\clearpage`;
  });
  const opening = `\\documentclass{article}\\usepackage{tikz}\\setlength{\\textheight}{100cm}${preamble}`;
  writeFileSync(
    join(home, "notes.tex"),
    `${opening}\n\\begin{document}\n${pages.join("\n")}\n\\end{document}\n`,
  );
  const flags = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "notes.tex"];
  const { status, stdout, error } = spawnSync("pdflatex", flags, { cwd: home, encoding: "utf8" });
  assert.equal(status, 0, error?.message ?? stdout.slice(-2000));
  const log = readFileSync(join(home, "notes.log"), "utf8");
  assert.deepEqual(log.match(/^(Missing character|Overfull|LaTeX( Font)? Warning).*/gm), null);
  assert.match(log.replaceAll("\n", ""), new RegExp(`\\(${pictures.length} pages?,`));
  return home;
}

/** A letter that only a Unicode engine could set would be a question mark. */
function assertTranslated(picture) {
  assert.deepEqual(picture.match(/\\labletter\{.+?\}/gu), null);
  return picture;
}

for (const view of VIEWS) {
  test(`the view ${view} compiles, and fits the text of an article`, async (t) => {
    const small = { width: 300, height: 420, sentence: false };
    const pictures = [await tikz(`view=${view}`), await tikz(`view=${view}`, small)];
    compile(t, pictures.map(assertTranslated));
  });
}

for (const file of readdirSync(join(root, "lessons")).filter((name) => name !== "map.txt")) {
  test(`every picture of lessons/${file} compiles`, async (t) => {
    const pictures = [];
    for (const [, link] of readFileSync(join(root, "lessons", file), "utf8").matchAll(/^scenario: (.+)/gm))
      pictures.push(assertTranslated(await tikz(`${link}&reveal=`)));
    compile(t, pictures);
  });
}

test("every character that has a translation compiles, in both font encodings", async (t) => {
  const source = readFileSync(join(root, "src/render/tex.rs"), "utf8");
  const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => String.fromCodePoint(from + i));
  const letters = new Set([...source, ...range(0x21, 0x7e), ...range(0xa1, 0x17f), ...range(0x302, 0x305)]);
  const pictures = [];
  for (const name of [...letters]
    .join("")
    .replace(/["\s]/g, "")
    .match(/.{1,50}/gu))
    pictures.push(await tikz(named(name), { sentence: false }));
  compile(t, pictures);
  compile(t, pictures, "\\usepackage[T1]{fontenc}\\renewcommand{\\familydefault}{\\sfdefault}");
});

test("typed text stays text", async (t) => {
  const names = [
    "\\immediate\\openout1=typed.txt \\undefined",
    "}}};\\end{tikzpicture} 100% $5 & a_b #1 ~ ^^5cx",
    "$\\undefined$ **x** 成绩 Оценка 🎲 x²₁²",
  ];
  const pictures = [];
  for (const name of names)
    pictures.push(await tikz(named(name)), await tikz(`${named(name)}&view=certificate`));
  assert.ok(!existsSync(join(compile(t, pictures), "typed.txt")));
});
