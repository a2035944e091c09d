// Rewriting scripts and style sheets for the browsers, pages and build that must take them.
import { readFileSync } from "node:fs";
import { build, transform } from "esbuild";
import { root } from "./shell.mjs";

/** The oldest version of each browser that runs the application. */
export const OLDEST = JSON.parse(readFileSync(new URL("../www/element/browsers.json", import.meta.url)));

export const BROWSER_TARGETS = Object.entries(OLDEST).map(([name, version]) => name.toLowerCase() + version);

/** Far older browsers must parse the element's script, to be told that they are too old. */
export const SCRIPT_YEAR = 2018;
export const SCRIPT_SYNTAX = {
  target: `es${SCRIPT_YEAR}`,
  supported: { "regexp-lookbehind-assertions": false },
};

export async function loweredStyles(path, minify) {
  const options = { loader: "css", target: BROWSER_TARGETS, minify };
  return (await transform(readFileSync(path, "utf8"), options)).code;
}

/** The exports of these files of www/, which Node cannot import as they are. */
export async function importFromShell(files, plugins = []) {
  const contents = files.map((file) => `export * from "./www/${file}";`).join("");
  const options = { bundle: true, write: false, format: "esm", plugins };
  const { outputFiles } = await build({ stdin: { contents, resolveDir: root }, ...options });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}

/**
 * The script as it may stand in any page: ASCII reads the same in every encoding, and inside a script
 * element "<!--" and "</script" would steer the HTML parser. esbuild leaves all three in templates and patterns.
 */
export const safeInPages = (script) =>
  script.replace(
    /[^\0-\x7f]|<(?=!--|\/script)/gi,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** Bundlers keep a comment of this form. */
export const legalComment = (text) => `/*!\n${text.replaceAll("©", "(c)").replaceAll("*/", "* /")}*/\n`;
