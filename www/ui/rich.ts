import { html } from "lit";
import { guard } from "lit/directives/guard.js";
import temml from "temml";
import type { Colour, Rich, Run } from "../wasm/lab.js";

export const rich = (text: Rich): unknown[] =>
  text.map((each, index) => {
    const [after, before] = [stopAfter(each, text[index + 1]), stopAfter(text[index - 1], each)];
    if (each.face === "displayed") return html`<span class="unbroken displayed">${run(each)}${after}</span>`;
    if (after) return html`<span class="unbroken">${run(each)}${after}</span>`;
    return run({ ...each, text: each.text.slice(before.length) });
  });

/** The punctuation that follows a formula, which must not start a line of its own. */
const stopAfter = (formula?: Run, next?: Run) =>
  ((formula?.face === "maths" || formula?.face === "displayed") &&
    next?.face === "plain" &&
    next.text.match(/^[.,:;?)]+/)?.[0]) ||
  "";

function run({ face, text }: Run) {
  if (face === "plain") return text;
  if (face === "bold") return html`<b>${text}</b>`;
  // Temml gives up in a page with no doctype, and a single letter does not need it.
  if (text.length === 1 || document.compatMode !== "CSS1Compat") return html`<var>${text}</var>`;
  return guard([face, text], () => typeset(face === "displayed" ? `\\displaystyle ${text}` : text));
}

function typeset(tex: string): HTMLElement {
  const span = document.createElement("span");
  temml.render(tex, span, { throwOnError: false });
  return span;
}

/** `--lab-dark` is 0 or 1. */
export function cssColour({ light, dark }: Colour): string {
  const channel = (shift: number) =>
    `calc(${(light >> shift) & 255} * (1 - var(--lab-dark)) + ${(dark >> shift) & 255} * var(--lab-dark))`;
  return `rgb(${[16, 8, 0].map(channel).join(" ")})`;
}
