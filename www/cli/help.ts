import { runtime } from "../engine/node-runtime.js";
import { catalogue } from "../wasm/lab.js";
import { aligned } from "./print.js";

const USAGE = `Usage: concentration-lab [command] [--key value …]

  (none)    serve the application on 127.0.0.1     --port N
  analyse   the true tail and every bound          --json  --t 0.01,0.02  --workers N  --out FILE
  describe  a view's sentence, tables and numbers  --json  --csv  --workers N  --out FILE
  certify   a sample's statistic, with intervals   --json  --csv  --workers N  --out FILE
  figure    a view as SVG or TikZ                  --out FILE.svg|FILE.tex  --format svg|tikz  --workers N
            --width 800|12cm  --height 500  --panel ID  --sentence off  --caption off  --theme light|dark

Your own data: --data FILE (CSV; - is standard input)  --column NAME  --range LO,HI
  Where the table is in doubt: --header ROW|none  --skip 2,5-7  --keep ROWS  --missing absent,-99
  --decimal point|comma  --separator comma|semicolon|tab|pipe|spaces|none  --row-names yes|no

Example: concentration-lab analyse --dist "beta(2,5)" --stat mean --n 200`;

export async function help(): Promise<string> {
  await runtime();
  const section = ([title, rows]: [string, string[][]]) =>
    `${title[0]?.toUpperCase()}${title.slice(1)}:\n${aligned(rows.map((row) => ["", ...row]))}`;
  return [USAGE, ...Object.entries(catalogue()).map(section)].join("\n\n");
}
