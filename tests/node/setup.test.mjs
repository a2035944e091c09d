// Set-up on machines unlike this one, whose programs are stood in for by small scripts.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { command, root } from "../../scripts/shell.mjs";

const skip = process.platform === "win32" && "the stand-ins are shell scripts";
const [, bindgen] = readFileSync(join(root, "Cargo.lock"), "utf8").match(/"wasm-bindgen"\s+version = "(.+)"/);
const rustc = (version) => `[ $1 = --version ] && echo "rustc ${version} (abc)" || echo /`;
const ECHO = 'echo "ran $0 $*"';

/** Runs the set-up in a checkout that has these programs, by path, and only `bin` on its PATH. */
function setUpWith(t, programs) {
  const home = mkdtempSync(join(tmpdir(), "concentration-lab-"));
  t.after(() => rmSync(home, { recursive: true }));
  for (const name of ["scripts", "package.json", "Cargo.toml", "Cargo.lock"])
    cpSync(join(root, name), join(home, name), { recursive: true });
  symlinkSync(join(root, "node_modules"), join(home, "node_modules"));
  for (const [path, text] of Object.entries({
    "bin/wasm-bindgen": `echo wasm-bindgen ${bindgen}`,
    ...programs,
  })) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  }
  const program = 'import("./scripts/setup.mjs").then(({ setUp }) => setUp())';
  const options = { cwd: home, env: { PATH: join(home, "bin") }, encoding: "utf8" };
  return spawnSync(process.execPath, ["--eval", program], options);
}

test("a Rust that is too old is refused with the least version, or replaced from conda", { skip }, (t) => {
  const refused = setUpWith(t, { "bin/rustc": rustc("1.89.0"), "bin/rustup": ECHO });
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /needs Rust 1\.90 or later.*found 1\.89\.0.*rustup update/);
  assert.match(
    setUpWith(t, { "bin/rustc": rustc("1.89.0"), "bin/micromamba": ECHO }).stdout,
    /create .*rust=/,
  );
});

test("a recent Rust is taken as it is, also from where conda puts it on Windows", { skip }, (t) => {
  for (const [path, version] of [
    ["bin/rustc", "1.90.0"],
    [".toolchain/rust/Library/bin/rustc", "1.100.0"],
  ]) {
    const { status, stdout } = setUpWith(t, { [path]: rustc(version), "bin/micromamba": ECHO });
    assert.deepEqual([status, stdout], [0, ""]);
  }
});

test("on Windows npm gets a shell, and a path with a space stays one argument", () => {
  assert.deepEqual(command("npm", ["pack", "C:\\My Files"], {}, "win32"), [
    'npm "pack" "C:\\My Files"',
    [],
    { shell: true },
  ]);
  assert.deepEqual(command("cargo", ["test"], {}, "win32"), ["cargo", ["test"], {}]);
});
