// The slowest positions of the sliders, by a seeded search over their whole range. Times are seconds of one
// core: until the deviation at δ = 0.01 shows, and until all work ends. POSITIONS says how many are tried.
import { analyse } from "concentration-lab";
import { LINEAR } from "./catalogue.mjs";

let state = 16;
function random() {
  state = (state * 48_271) % 2_147_483_647;
  return state / 2_147_483_647;
}
const pick = (list) => list[Math.floor(random() * list.length)];
const between = (from, to) => Number((from * (to / from) ** random()).toPrecision(2));
const whole = (from, to) => Math.round(between(from, to));

function position() {
  const { dist, stat } = pick(LINEAR);
  const gibbs = () =>
    `gibbs-${pick(["free-energy", "mean", "risk", "kl"])}(${between(0.1, 1000)},${whole(2, 256)},${pick(["absolute", "squared", "threshold"])})`;
  const slid = pick([
    { dist, stat },
    { dist, stat },
    { dist, stat, repeat: between(0.05, 0.9) },
    { dist, stat: `worst-of(${whole(1, 1e6)})` },
    { dist, stat: `u-max(${whole(1, 10)})` },
    { dist: pick(["uniform", "beta(2,5)", "die"]), stat: gibbs() },
    { dist: pick(["uniform", "beta(2,5)", "die"]), stat: `ridge-gap(${between(0.001, 10)})` },
    { dist, stat: "u-kernel(abs(x-y)^0.5,0,2)", n: whole(10, 5000) },
  ]);
  return { n: whole(10, 1e6), side: pick(["upper", "lower", "both"]), ...slid };
}

const REPORTED = [
  { stat: "u-gini", n: 40_000, side: "both" },
  { stat: "ridge-gap(0.001)", n: 4000 },
  { stat: "gibbs-kl(1000,250)" },
  { stat: "worst-of(1000000)" },
  { stat: "u-kernel(abs(x-y)^0.5,0,1)" },
];

const seconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;

async function time(scenario) {
  const start = seconds();
  let shown;
  const onProgress = ({ radius }) => {
    if ((radius.exact ?? radius.empirical) != null) shown ??= seconds() - start;
  };
  await analyse(scenario, { workers: 1, onProgress });
  const link = new URLSearchParams(scenario).toString();
  return { link: decodeURIComponent(link), shown: shown?.toFixed(2) ?? "never", done: seconds() - start };
}

export default async function waiting() {
  await analyse({ n: 10 }, { workers: 1 });
  const [usual, rows] = [await time({}), []];
  const searched = Array.from({ length: Number(process.env.POSITIONS ?? 100) }, position);
  for (const scenario of [...REPORTED, ...searched]) rows.push(await time(scenario));
  const [soon, quick] = [(row) => Number(row.shown) <= 0.3, (row) => row.done <= 4 * usual.done];
  console.log(`The default picture takes ${usual.done.toFixed(2)} s. Of ${rows.length} positions,`);
  console.log(
    `${rows.filter(soon).length} show the deviation in 0.3 s, and ${rows.filter(quick).length} end within four times that.`,
  );
  const worst = (by) => rows.slice(REPORTED.length).toSorted((a, b) => by(b) - by(a));
  const printed = (row) => ({ ...row, done: row.done.toFixed(1) });
  console.log("The slowest to show it:");
  console.table(
    worst((row) => Number(row.shown.replace("never", "1e9")))
      .slice(0, 20)
      .map(printed),
  );
  console.log("Five hard cases, and the slowest to end:");
  return [...rows.slice(0, REPORTED.length), ...worst((row) => row.done).slice(0, 20)].map(printed);
}
