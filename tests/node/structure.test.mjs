// The source itself: dependencies point one way, and nothing is steered by a statistic's or a bound's name.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";

const { basename, dirname, join } = posix;
const root = new URL("../../", import.meta.url);

/** Each file's code without its comments, by path. */
function sources(folder, ending) {
  const paths = readdirSync(new URL(folder, root), { recursive: true })
    .map((name) => join(folder, name.replaceAll("\\", "/")))
    .filter((path) => path.endsWith(ending) && !path.startsWith("www/wasm/"));
  const code = (path) => readFileSync(new URL(path, root), "utf8").replace(/^\s*\/\/.*$/gm, "");
  return new Map(paths.map((path) => [path, code(path)]));
}

const [rust, shell] = [sources("src", ".rs"), sources("www", ".ts")];
const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const layerOf = (path) => basename(path.split("/")[1], ".rs");

/** Some circle in a map from each file to those that it uses, if there is one. */
function circleIn(uses) {
  const cleared = new Set();
  function follow(path) {
    const last = path.at(-1);
    if (path.indexOf(last) < path.length - 1) return path.slice(path.indexOf(last));
    for (const next of cleared.has(last) ? [] : (uses.get(last) ?? [])) {
      const circle = follow([...path, next]);
      if (circle) return circle;
    }
    cleared.add(last);
  }
  return [...uses.keys()].map((file) => follow([file])).find(Boolean);
}

/** The files beside this one that it uses, directly or through what their `mod.rs` hands on. */
function neighboursUsed(path) {
  const [folder, parent] = [dirname(path), rust.get(join(dirname(path), "mod.rs")) ?? ""];
  const handedOn = [...parent.matchAll(/use (\w+)::([^;]+);/g)].flatMap(([, module, names]) =>
    found(names, /(\w+)/g).map((name) => [name, module]),
  );
  const home = new Map(handedOn);
  const names = found(rust.get(path), /\bsuper::(\{[^;]+|\w+)/g).flatMap((list) => found(list, /(\w+)/g));
  const files = names.map((name) => join(folder, `${home.get(name) ?? name}.rs`));
  return files.filter((file) => file !== path && rust.has(file));
}

test("a module of src uses only those that lib.rs lists before it", () => {
  const order = found(rust.get("src/lib.rs"), /^(?:pub )?mod (\w+);/gm);
  const uses = [...rust].flatMap(([path, code]) =>
    found(code, /\bcrate::(\{[^;]+|\w+)/g)
      .flatMap((list) => found(list, /(?<!::)\b(\w+)/g))
      .map((used) => [path, used]),
  );
  assert.ok(uses.length > 500);
  const upwards = uses.filter(([path, used]) => order.indexOf(used) > order.indexOf(layerOf(path)));
  assert.deepEqual(upwards, []);
});

test("no files of one Rust folder use each other", () => {
  const files = [...rust.keys()].filter((path) => !path.endsWith("/mod.rs"));
  const uses = new Map(files.map((path) => [path, neighboursUsed(path)]));
  assert.ok(uses.get("src/sample/sorted.rs").includes("src/sample/stream.rs"));
  assert.equal(circleIn(uses), undefined);
});

test("the shell's folders and files import one way, types included", () => {
  const imports = ([path, code]) =>
    found(code, /from "(\.[^"]+)\.js"/g).map((target) => join(dirname(path), `${target}.ts`));
  const uses = new Map([...shell].map((file) => [file[0], imports(file)]));
  assert.ok(uses.get("www/state/session.ts").includes("www/engine/pool.ts"));
  assert.equal(circleIn(uses), undefined);

  const order = ["wasm", "engine", "cli", "state", "ui", "element"];
  const rank = (path) => order.indexOf(layerOf(path));
  const upwards = [...uses].flatMap(([path, used]) => used.filter((other) => rank(other) > rank(path)));
  assert.deepEqual(upwards, []);
});

test("a circle is found", () => {
  const uses = new Map(Object.entries({ a: ["b", "d"], b: ["d", "c"], c: ["b"] }));
  assert.deepEqual(circleIn(uses), ["b", "c", "b"]);
});

// A default or an opening may name a statistic, and a view may show one bound. None may ask which one it has.
test("no statistic's or bound's name is tested outside its own file", () => {
  const declared = (folder, pattern) =>
    [...rust].flatMap(([path, code]) =>
      dirname(path) === folder ? found(code, pattern).map((name) => [name, path]) : [],
    );
  const homes = new Map([
    ...declared("src/stat", /Signature::new\(\s*"([^"]+)"/g),
    ...declared("src/bound", /const ENTRY[^;]*?\bid: "([^"]+)"/g),
  ]);
  assert.ok(homes.has("u-kendall") && homes.has("empirical-bernstein"));
  const isNamePart = (text) => [...homes.keys()].some((name) => name.startsWith(text) && text.endsWith("-"));
  const tests = [
    /[!=]==? *&?"([^"]+)"/g,
    /"([^"]+)" *(?:[!=]=|=>|\| *")/g,
    /(?:starts_with|ends_with|strip_prefix|contains|startsWith|includes|with_id)\(&?"([^"]+)"/g,
    /\bcase "([^"]+)"/g,
  ];
  const offences = [...rust, ...shell].flatMap(([path, code]) => {
    const byText = tests
      .flatMap((pattern) => found(code, pattern))
      .filter((text) => (homes.has(text) ? homes.get(text) !== path : isNamePart(text)));
    const byEntry = found(code, /([!=]= *[\w:]*ENTRY\.[\w.]+|[\w:]*ENTRY\.[\w.]+ *[!=]=)/g);
    return [...byText, ...byEntry].map((text) => `${path}: ${text}`);
  });
  // The MGF view has topics of these names.
  const namesakes = ["src/view/mgf/mod.rs: markov", "src/view/mgf/mod.rs: chernoff"];
  assert.deepEqual([...new Set(offences)], namesakes);
});
