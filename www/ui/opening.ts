// A page's opening picture as plain HTML and SVG, which shows until the live one does, or where scripts cannot run.
// It needs no DOM, so the build makes it too.
import temml from "temml";
import { finish } from "../engine/finish.js";
import type { Runtime } from "../engine/runtime.js";
import { escaped } from "../state/markup.js";
import type { Lab, Panel, Rich } from "../wasm/lab.js";
import styles from "./styles/opening.css";

/** The plot of a 1280×720 window, and that of a phone. The style sheet shows the one that fits. */
const SIZES = [
  [956, 400],
  [374, 380],
] as const;
const KEYS_NAMED = ["dist", "stat", "n", "delta"];
const LONGEST_VALUE = 60;

/** A link, or the memory of a reload, opens another scenario. This runs before anything is painted. */
const GUARD =
  "<script>if(location.hash||location.search||history.state)document.currentScript.parentNode.remove()</script>";

function markup(text: Rich): string {
  const runs = text.map(({ face, text }) => {
    if (face === "plain") return escaped(text);
    if (face === "bold") return `<b>${escaped(text)}</b>`;
    return text.length === 1
      ? `<var>${escaped(text)}</var>`
      : temml.renderToString(text, { throwOnError: false });
  });
  return runs.join("");
}

function figure(lab: Lab, { id, title, description }: Panel): string {
  const drawings = SIZES.map(([width, height]) => lab.figureSvg(id, width, height));
  return `<figure>${title.length > 0 ? `<figcaption>${markup(title)}</figcaption>` : ""}
<div data-still="${escaped(id)}" role="img" aria-label="${escaped(description)}">${drawings.join("")}</div></figure>`;
}

/** The child of a whole-page element that shows this lab's page. */
export function opening(lab: Lab): string {
  const [{ sentence, panels }, { lesson }] = [lab.page(), lab.stage()];
  const short = (value: string) =>
    value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value;
  const keys = lab.scenario().filter(([key]) => KEYS_NAMED.includes(key));
  const scenario = keys.map(([key, value]) => `${key}=${short(String(value))}`).join(", ");
  const paragraphs = (lesson?.paragraphs ?? []).map((each) => `<p>${markup(each)}</p>`);
  return `<div slot="opening">${GUARD}<style>${styles}</style>
<h1>${escaped(lesson?.title || "Concentration Lab")}</h1>
<div>${paragraphs.join("")}<p>${markup(sentence)}</p>
<div>${panels.map((each) => figure(lab, each)).join("")}</div></div>
<aside>A still picture of ${escaped(scenario)}. The controls, and the settings in a link, need JavaScript.</aside>
</div>`;
}

/** The opening of a fresh lab. If its work takes longer than this, it shows what is known by then. */
export function openingOf(runtime: Runtime, open: (lab: Lab) => void, milliseconds: number): Promise<string> {
  const [deadline, rest] = [performance.now() + milliseconds, new AbortController()];
  return new Promise((resolve, reject) => {
    const onProgress = (_: number, lab: Lab) => {
      if (performance.now() < deadline) return;
      lab.refresh();
      resolve(opening(lab));
      rest.abort();
    };
    const request = { open, demand: (lab: Lab) => lab.refresh(), read: opening, onProgress };
    finish(runtime, request, { signal: rest.signal }).then(resolve, reject);
  });
}
