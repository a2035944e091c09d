#!/usr/bin/env node
import { writeFile } from "node:fs/promises";
import { analyse, describe, figure } from "../engine/node.js";
import type { FigureOptions } from "../engine/types.js";
import { type Arguments, readArguments } from "./arguments.js";
import { applyData } from "./data.js";
import { formatOf } from "./formats.js";
import { help } from "./help.js";
import { descriptionText, resultText } from "./print.js";
import { serve } from "./serve.js";

const json = (value: unknown) => JSON.stringify(value, null, 2);

/** Returns what the command prints. */
async function run({ command, flags, scenario }: Arguments): Promise<string> {
  const workers = flags.workers === undefined ? undefined : Number(flags.workers);
  const options = { workers, onProgress: showProgress };
  switch (command) {
    case "help":
      return help();
    case "serve":
      return serve(flags.port, scenario);
    case "analyse": {
      const t = flags.t?.split(",").map((text) => (text.trim() ? Number(text) : Number.NaN));
      const onProgress = process.stderr.isTTY ? (_: unknown, done: number) => showProgress(done) : undefined;
      const result = await analyse(scenario, { workers, t, onProgress });
      return "json" in flags ? json(result) : resultText(result, t !== undefined);
    }
    case "certify":
    case "describe": {
      if (command === "certify") scenario.view = "certificate";
      const { csv, ...description } = await describe(scenario, options);
      // The view gives its reason in place of a certificate.
      if (command === "certify" && !("size" in description.numbers)) throw new Error(description.sentence);
      return "csv" in flags ? csv : "json" in flags ? json(description) : descriptionText(description);
    }
    case "figure":
      // Their values are checked there.
      return figure(scenario, {
        ...flags,
        ...options,
        format: formatOf(flags.out, flags.format),
      } as FigureOptions);
  }
}

function showProgress(fraction?: number): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(
    `\r\x1b[K${fraction === undefined ? "" : `simulating: ${Math.floor(100 * fraction)}%`}`,
  );
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => process.exit());

try {
  const args = readArguments(process.argv.slice(2));
  const remark = await applyData(args);
  const text = `${(await run(args).finally(showProgress)).trimEnd()}\n`;
  if (remark) console.error(remark);
  if (args.flags.out) await writeFile(args.flags.out, text);
  else process.stdout.write(text);
} catch (error) {
  console.error(`concentration-lab: ${(error as Error).message}`);
  process.exitCode = 2;
}
