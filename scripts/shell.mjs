// Running other programs from the root of the checkout.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** The arguments for `spawn` and its kin. On Windows npm and npx are batch files, which only a shell can start. */
export function command(program, args, options, platform = process.platform) {
  if (platform !== "win32" || !["npm", "npx"].includes(program)) return [program, args, options];
  return [[program, ...args.map((arg) => `"${arg}"`)].join(" "), [], { ...options, shell: true }];
}

/** Runs a program in sight, and exits if it fails. */
export function run(program, args) {
  const { status, error } = spawnSync(...command(program, args, { cwd: root, stdio: "inherit" }));
  if (status !== 0) fail(error ? `${program}: ${error.message}` : `${program} ${args[0]} failed`);
}

/** What a program prints, or undefined if it is missing or fails. */
export function ask(program, ...args) {
  const options = { cwd: root, encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY };
  const { status, stdout } = spawnSync(...command(program, args, options));
  return status === 0 ? stdout.trim() : undefined;
}

export const runNode = (...args) => run(process.execPath, args);
