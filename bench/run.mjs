// Runs every *.bench.mjs of this folder, or those whose name holds the first argument.
// Each exports a default async function that returns rows for `console.table`.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";

console.log(`${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.version}`);
const names = readdirSync(new URL(".", import.meta.url)).filter((name) => name.endsWith(".bench.mjs"));
for (const name of names.filter((each) => each.includes(process.argv[2] ?? ""))) {
  console.log(`\n${name}`);
  console.table(await (await import(`./${name}`)).default());
}
