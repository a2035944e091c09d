// The licence notices of everything that dist/ holds.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { TARGET } from "./setup.mjs";
import { ask, fail } from "./shell.mjs";

const read = (...path) =>
  readFileSync(join(...path), "utf8")
    .replaceAll("\r", "")
    .trim();

const mit = (holders) => read("LICENSE").replace(/^Copyright.*/m, () => `Copyright (c) ${holders}`);

/** `sources` are the paths of the files that were bundled. Parts with the same notice share it. */
export function notices(sources) {
  const parts = [
    { name: "Concentration Lab", texts: [read("LICENSE")] },
    ...packages(sources),
    { name: "The Rust standard library", texts: [mit("The Rust Project Contributors")] },
    ...crates(),
  ];
  const groups = new Map();
  for (const { name, texts } of parts) {
    for (const text of texts) {
      const words = text.replace(/\s+/g, " ");
      if (!groups.has(words)) groups.set(words, { names: [], text });
      groups.get(words).names.push(name);
    }
  }
  return [...groups.values()].map(({ names, text }) => `== ${names.join(", ")} ==\n\n${text}\n`).join("\n");
}

function packages(sources) {
  const folderOf = (source) => source.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
  return [...new Set(sources.flatMap((source) => folderOf(source) ?? []))].sort().map((folder) => {
    const { name, version, license, author } = JSON.parse(read(folder, "package.json"));
    // A package credits in such comments the code that it has itself taken in.
    const credits = sources
      .filter((source) => folderOf(source) === folder)
      .flatMap((source) => read(source).match(/^\/\*!(.*?)\*\//s)?.[1] ?? [])
      .map((comment) => comment.replace(/^ \* ?/gm, "").trim());
    const texts = textsIn(folder, license, author?.name ?? author ?? `the authors of ${name}`);
    return { name: `${name} ${version}`, texts: [...texts, ...new Set(credits)] };
  });
}

function crates() {
  const cargo = (...args) => ask("cargo", ...args) ?? fail(`cargo ${args[0]} failed`);
  const tree = cargo("tree", "--edges", "normal,no-proc-macro", "--target", TARGET, "--prefix", "none");
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  return JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", TARGET))
    .packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map(({ name, version, license, authors, manifest_path }) => ({
      name: `${name} ${version}`,
      texts: textsIn(dirname(manifest_path), license, authors.join(", ") || `the authors of ${name}`),
    }));
}

/** Where there is a choice of licences, we take MIT. */
function textsIn(folder, licence, holders) {
  const files = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|copyright|notice)/i.test(entry.name))
    .map((entry) => entry.name)
    .sort();
  const offersMit = /\bMIT\b/.test(licence) && !/AND Apache|Apache-2\.0 AND/.test(licence);
  if (files.length === 0) return offersMit ? [mit(holders)] : fail(`${folder} has no licence file`);
  const takesMit = offersMit && files.some((file) => /mit/i.test(file));
  return files.filter((file) => !(takesMit && /apache|zlib/i.test(file))).map((file) => read(folder, file));
}
