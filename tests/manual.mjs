// The pages under docs/, for the tests that run their examples.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

export const manual = (name) => readFileSync(new URL(`../docs/${name}.md`, import.meta.url), "utf8");

/** The blocks of code under a heading. */
export function examples(name, heading) {
  const section = manual(name).split(`## ${heading}\n`)[1]?.split("\n## ")[0] ?? "";
  const blocks = [...section.matchAll(/^(`{3,})\w*\n(.*?)^\1$/gms)].map((match) => match[2]);
  assert.ok(blocks.length > 0, `docs/${name}.md has no example under "${heading}"`);
  return blocks;
}
