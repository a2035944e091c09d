// Running other programs from the root of the checkout.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Runs a program in sight, and exits if it fails. Its output goes to standard error if `quiet`. */
export function run(program, args, { quiet = false } = {}) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === "win32" && program === "npm";
  const { status, error } = spawnSync(program, args, { cwd: root, shell, stdio: [0, quiet ? 2 : 1, 2] });
  if (status !== 0) fail(error ? `${program}: ${error.message}` : `${program} ${args[0]} failed`);
}

/** What a program prints, or undefined if it is missing or fails. */
export function ask(program, ...args) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

export const runNode = (...args) => run(process.execPath, args);
