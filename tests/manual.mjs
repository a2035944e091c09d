// The pages under docs/, for the tests that run their examples.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";

export const manual = (name) =>
  readFileSync(new URL(`../docs/${name}.md`, import.meta.url), "utf8").replaceAll("\r\n", "\n");

const fenced = (text) => [...text.matchAll(/^(`{3,})(\w*)\n(.*?)^\1$/gms)];

/** The names of all the pages, the README among them. */
export const PAGES = readdirSync(new URL("../docs", import.meta.url))
  .filter((file) => file.endsWith(".md"))
  .map((file) => file.slice(0, -3))
  .concat("../README");

/** A page's blocks of code in one language. */
export const blocksIn = (name, language) =>
  fenced(manual(name))
    .filter((match) => match[2] === language)
    .map((match) => match[3]);

/** The blocks of code under a heading. */
export function examples(name, heading) {
  const section = manual(name).split(`## ${heading}\n`)[1]?.split("\n## ")[0] ?? "";
  const blocks = fenced(section).map((match) => match[3]);
  assert.ok(blocks.length > 0, `docs/${name}.md has no example under "${heading}"`);
  return blocks;
}
