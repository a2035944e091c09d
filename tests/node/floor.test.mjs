// Holds what we ship to the oldest browsers that we serve, by MDN's compatibility data.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "acorn";
import { full } from "acorn-walk";
import * as css from "css-tree";
import { loweredStyles, OLDEST, SCRIPT_YEAR } from "../../scripts/lowering.mjs";
import { root } from "../../scripts/shell.mjs";
import { manual } from "../manual.mjs";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const BROWSERS = Object.keys(OLDEST);

/** The version since which a browser has had a feature, with or without the prefix that the build adds. */
function since(feature, browser) {
  const versions = [feature.__compat.support[browser.toLowerCase()]]
    .flat()
    .filter((each) => !each.flags && !each.alternative_name)
    .map((each) => Number.parseFloat(String(each.version_added).replace("≤", "")));
  return Math.min(...versions.filter(Number.isFinite));
}
const isTooNew = (feature) =>
  Boolean(feature?.__compat) && BROWSERS.some((browser) => since(feature, browser) > Number(OLDEST[browser]));

/** The features under a part of the data, at any depth, as [name, feature]. */
const within = (part) =>
  Object.entries(part)
    .filter(([name]) => name !== "__compat")
    .flatMap(([name, feature]) => [[name.replace(/_static$/, ""), feature], ...within(feature)]);

/** The names that stand only for features which are too new. */
function tooNewNames(features) {
  const served = new Set(
    features.filter(([, each]) => each.__compat && !isTooNew(each)).map(([name]) => name),
  );
  return new Set(
    features.filter(([name, each]) => isTooNew(each) && !served.has(name)).map(([name]) => name),
  );
}

const FUNCTIONS = tooNewNames(within(data.css.types));

function tooNewInStyles(text) {
  const found = new Set();
  const note = (name, feature) => isTooNew(feature) && found.add(name);
  css.walk(css.parse(text, { parseCustomProperty: true }), function ({ type, name, property, unit }) {
    if (type === "Declaration") note(property, data.css.properties[property]);
    if (type === "Atrule") note(`@${name}`, data.css["at-rules"][name]);
    if (type.startsWith("Pseudo")) note(`:${name}`, data.css.selectors[name]);
    if (type === "NestingSelector") note("&", data.css.selectors.nesting);
    if (type === "Dimension") note(unit, data.css.types.length[unit]);
    if (type === "Function" && FUNCTIONS.has(name)) found.add(`${name}()`);
    const owner = type === "Identifier" && this.declaration?.property;
    if (owner) note(`${owner}: ${name}`, data.css.properties[owner]?.[name]);
  });
  return [...found];
}

const owners = Object.entries({ ...data.api, ...data.javascript.builtins });
const membersOf = (owner) =>
  within(owner).filter(([name, each]) => (owner[name] ?? owner[`${name}_static`]) === each);
/** A name that no engine but one has, or that belongs to a whole new interface, is far likelier to be our own. */
const isCommon = (feature) => BROWSERS.every((browser) => Number.isFinite(since(feature, browser)));
const MEMBERS = tooNewNames(
  owners
    .filter(([name, owner]) => !isTooNew(owner) || name === "Iterator")
    .flatMap(([, owner]) => membersOf(owner))
    .filter(([, each]) => each.__compat && isCommon(each)),
);
const ATTRIBUTES = tooNewNames(Object.entries(data.html.global_attributes).filter(([, it]) => isCommon(it)));

/** By name, since a bundle has no types: globals, their static members, other members, and CSS and HTML in strings. */
function tooNewInScript(text, ecmaVersion) {
  const found = new Set();
  const globals = new Map(owners);
  full(parse(text, { ecmaVersion }), (node) => {
    if (node.type === "Identifier" && isTooNew(globals.get(node.name))) found.add(node.name);
    if (/\(\?<[=!]/.test(node.regex?.pattern)) found.add("lookbehind");
    if (node.type === "MemberExpression" && !node.computed) {
      const [owner, { name }] = [globals.get(node.object.name), node.property];
      if (isTooNew(owner?.[`${name}_static`] ?? owner?.[name])) found.add(`${node.object.name}.${name}`);
      else if (MEMBERS.has(name)) found.add(`.${name}`);
    }
    for (const piece of node.quasis?.map((quasi) => quasi.value.raw) ?? []) {
      for (const [, name] of piece.matchAll(/([a-z]+-[a-z-]+)\(/g))
        if (FUNCTIONS.has(name)) found.add(`${name}()`);
      for (const [, name] of piece.matchAll(/\s([a-z]+)[=>]/g))
        if (ATTRIBUTES.has(name)) found.add(`${name}=`);
    }
  });
  return [...found];
}

test("the checks know a feature that is too new", () => {
  const styles =
    "a:has(b), :host(:state(c)) { color: light-dark(red, blue); top: 1lh; grid-template-rows: subgrid }";
  const inStyles = [":has", ":state", "light-dark()", "lh", "grid-template-rows: subgrid"];
  assert.deepEqual(tooNewInStyles(styles), inStyles);
  const script =
    "Object.groupBy(a); b.showPopover(); c.states; new Highlight(); `<p popover>`; `light-dark(`; /(?<=e)f/; d.at(0)";
  const inScript = [
    "Object.groupBy",
    ".showPopover",
    ".states",
    "Highlight",
    "popover=",
    "light-dark()",
    "lookbehind",
  ];
  assert.deepEqual(tooNewInScript(script, SCRIPT_YEAR), inScript);
});

test("the style sheets need nothing newer", async () => {
  const folder = join(root, "www/ui/styles");
  const sheets = await Promise.all(
    readdirSync(folder).map((name) => loweredStyles(join(folder, name), true)),
  );
  // Without these a menu is wider than its text, and a formula is set smaller or in the next typeface.
  const harmless = ["field-sizing", "math-style", "font-family"];
  const needed = tooNewInStyles(sheets.join("")).filter((name) => !harmless.includes(name.split(":")[0]));
  assert.deepEqual(needed, []);
});

test("the script has old syntax, and needs nothing newer", () => {
  // The glue of the wasm does without the first three; the others are Comlink's and ours.
  const others = ["Symbol.dispose", ".dispose", ".detached", ".isError", ".bytes"];
  const found = tooNewInScript(readFileSync(join(root, "dist/concentration-lab.js"), "utf8"), SCRIPT_YEAR);
  assert.deepEqual(
    found.filter((name) => !others.includes(name)),
    [],
  );
});

test("the features that the script looks for came with just those versions, which the manual names", () => {
  const signs = [
    data.css.types.color["color-mix"],
    data.javascript.builtins.Array.toSorted,
    data.api.Document.adoptedStyleSheets,
  ];
  for (const [browser, version] of Object.entries(OLDEST)) {
    assert.equal(Math.max(...signs.map((sign) => since(sign, browser))), Number(version));
    assert.ok(manual("embedding").includes(`${browser} ${version}`));
  }
});
