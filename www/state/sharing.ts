// The scenario as text for other people's pages.
import type { KeyValues, Lab } from "../wasm/lab.js";
import { LESSON_TEXT } from "./attributes.js";
import { scriptFor } from "./location.js";
import { escaped } from "./markup.js";

/** The build wraps the whole script in this function, since a file:// page cannot fetch its own source. */
declare function concentrationLab(): void;

/** The script's address, or empty if it is written into its page. Known only while the script first runs. */
const scriptUrl = (document.currentScript as HTMLScriptElement | null)?.src ?? "";

/** Where index.html is likely to be: here, or beside the script. */
export function applicationUrl(wholePage: boolean): string {
  if (wholePage && !location.href.startsWith("about:")) return location.href.replace(/#.*/, "");
  return scriptUrl.replace(/[?#].*/, "").replace(/[^/]*$/, "index.html");
}

/** A link cannot carry a lesson of the reader's own, so it gives that lesson's present picture. */
export function link(lab: Lab, application: string): string | undefined {
  const hash = isOwnLesson(lab) ? lab.pictureLink() : lab.link();
  return hash === undefined ? undefined : application + (hash && `#${hash}`);
}

export const iframe = (url: string) =>
  `<iframe src="${url.replaceAll("&", "&amp;").replaceAll('"', "%22")}" title="Concentration Lab" width="100%" height="720" allowfullscreen></iframe>`;

export const snippet = (lab: Lab, application: string) =>
  `<script src="${escaped(scriptFor(application))}"></script>\n${startTag(lab, lab.keys(), "")}</concentration-lab>`;

/** The page that holds the lab as it is now, given its opening picture. */
export function offlinePage(lab: Lab, title: string): (opening: string) => string {
  const start = startTag(lab, lab.handoutKeys(), " whole-page");
  return (opening) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escaped(title)}</title>
<link rel="icon" href="data:,">
<body style="margin: 0">
<main>${start}${opening}</concentration-lab></main>
<script>(${concentrationLab})()</script>
`;
}

/** Does to a fresh lab what the attributes of `offlinePage` do. */
export function asHandedOut(lab: Lab): (fresh: Lab) => void {
  const [keys, lesson] = [lab.handoutKeys(), isOwnLesson(lab) && lab.lessonFile()];
  return (fresh) => {
    if (lesson) fresh.loadLesson(LESSON_TEXT, lesson);
    fresh.give(
      keys.map(([key]) => key),
      keys.map(([, value]) => value),
    );
  };
}

const isOwnLesson = (lab: Lab) => lab.stage().lesson?.own;

function startTag(lab: Lab, keys: KeyValues, flags: string): string {
  const pairs = isOwnLesson(lab) ? [...keys, [LESSON_TEXT, lab.lessonFile() ?? ""] as const] : keys;
  const attributes = pairs.map(([key, value]) => ` ${key}="${escaped(value)}"`);
  return `<concentration-lab${flags}${attributes.join("")}>`;
}
