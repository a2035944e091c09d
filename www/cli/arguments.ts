import { parseArgs } from "node:util";

/** Each command's own flags. Every other flag is a key of the scenario. */
const COMMANDS = {
  serve: ["port"],
  analyse: ["json", "t", "workers", "out"],
  describe: ["json", "csv", "workers", "out"],
  certify: ["json", "csv", "workers", "out"],
  figure: ["format", "width", "height", "panel", "sentence", "caption", "theme", "workers", "out"],
  help: [],
};
/** What may be said about the table of `--data`. */
export const TABLE_FLAGS = [
  "column",
  "header",
  "skip",
  "keep",
  "missing",
  "decimal",
  "separator",
  "row-names",
];
/** Flags of every command. */
const DATA_FLAGS = ["data", "range", ...TABLE_FLAGS];
/** Given several times, these add up. */
const LISTS = ["skip", "keep", "missing"];
const SWITCHES = ["json", "csv", "help"];

export interface Arguments {
  command: keyof typeof COMMANDS;
  flags: Record<string, string | undefined>;
  scenario: Record<string, string>;
}

export function readArguments(args: string[]): Arguments {
  const names = args.flatMap((arg) => arg.match(/^--([^=]+)/)?.[1] ?? []);
  const type = (name: string) => (SWITCHES.includes(name) ? ("boolean" as const) : ("string" as const));
  const options = Object.fromEntries(
    names.map((name) => [name, { type: type(name), multiple: LISTS.includes(name) }]),
  );
  const { values, positionals } = parseArgs({ args, options, strict: false });
  if (values.help || values.h) return { command: "help", flags: {}, scenario: {} };

  const [word = "serve", extra] = positionals;
  const command = word.toLowerCase().replace("analyze", "analyse") as Arguments["command"];
  if (!Object.hasOwn(COMMANDS, command)) {
    throw new Error(`"${word}" is not a command; the commands are ${Object.keys(COMMANDS).join(", ")}`);
  }
  const read: Arguments = { command, flags: {}, scenario: {} };
  for (const [name, value] of Object.entries(values)) {
    const isMissing = [value].flat().some((each) => each === true || String(each).startsWith("--"));
    if (isMissing && !SWITCHES.includes(name)) throw new Error(`--${name} needs a value`);
    const isFlag = [...COMMANDS[command], ...DATA_FLAGS].includes(name);
    (isFlag ? read.flags : read.scenario)[name] = String(value);
  }
  if (extra !== undefined) throw new Error(`"${extra}" is not expected here; write keys as --key value`);
  return read;
}
