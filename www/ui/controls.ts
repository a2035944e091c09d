import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import { repeat } from "lit/directives/repeat.js";
import { plainText } from "../engine/answers.js";
import type { Session } from "../state/session.js";
import type { Button, Control, Pick, Refused } from "../wasm/lab.js";
import { counter } from "./counter.js";
import { tableChooser } from "./data.js";
import { panel } from "./plot.js";
import { dismissal, isShownBy, message, messageId, refusedAt } from "./refusal.js";
import { rich } from "./rich.js";

type Of<Kind> = Extract<Control, { kind: Kind }>;

const typed = (event: Event) => (event.target as HTMLInputElement).value;

/** It never closes by itself, since a slider in it may be under the hand. */
const unfold = (fold?: Element) => fold?.setAttribute("open", "");

/** Keyed, so that a slider under the hand survives controls appearing above it. */
export function controls(list: Control[], session: Session): unknown {
  const identity = (control: Control, index: number) =>
    control.kind === "toggle"
      ? `${control.key} ${plainText(control.label)}`
      : `${control.kind} ${"key" in control ? control.key : "panel" in control ? control.panel.id : "label" in control ? control.label : index}`;
  return repeat(list, identity, (item) => control(item, session));
}

/** Whether one of these controls shows a refusal beside itself. */
export const speaksFor = (list: Control[], refused: Refused): boolean =>
  list.some((item) =>
    item.kind === "fold"
      ? speaksFor(item.controls, refused)
      : "key" in item && isShownBy(refused, item.key, item.kind),
  );

function control(item: Control, session: Session): TemplateResult {
  switch (item.kind) {
    case "slider":
      return slider(item, session);
    case "menu":
      return menu(item, session);
    case "choice":
      return choice(item, session);
    case "toggle":
      return html`<label class="toggle">
        <input type="checkbox" name=${item.key} .checked=${live(item.on)}
          @change=${() => session.choose([[item.key, item.next]])} />
        <span>${rich(item.label)}</span>
      </label>`;
    case "counter":
      return counter(item, session);
    case "field":
      return html`<label class="field ${item.text.length > 12 || ["stat.h", "stat.f", "claim"].includes(item.key) ? "long" : ""}">
        <span>${rich(item.label)}</span>${field(item, item.hint, session)}
      </label>`;
    case "table":
      return html`${tableChooser(item, session)}`;
    case "buttons":
      return html`<div class="buttons">${item.buttons.map((each) => button(each, session))}</div>`;
    case "caption":
      return html`<p class="caption">${rich(item.text)}</p>`;
    case "inset":
      return panel(item.panel, item.height);
    case "fold":
      return html`<details class="fold" ${item.open || session.stage.refusals.some((refused) => speaksFor(item.controls, refused)) ? ref(unfold) : nothing}>
        <summary>${item.label}</summary>
        <div class="stack">${controls(item.controls, session)}</div>
      </details>`;
  }
}

/** Not `live`: frames keep coming while the reader types. Leaving the field respells the value in force. */
function field({ kind, key, label, text }: Of<"field" | "slider">, hint: string, session: Session) {
  const refused = refusedAt(key, kind, session);
  const value = refused?.isTyped ? refused.value : text;
  return html`<input type="text" data-key=${key} aria-label=${plainText(label)} placeholder=${hint}
    autocomplete="off" autocapitalize="off" spellcheck="false" .value=${value}
    aria-invalid=${refused?.isTyped ? "true" : nothing} aria-describedby=${messageId(refused)}
    @change=${(event: Event) => session.enter(key, typed(event))} @keydown=${dismissal(refused, session)}
    @blur=${(event: Event) => Object.assign(event.target as HTMLInputElement, { value })} />${message(refused)}`;
}

function slider(item: Of<"slider">, session: Session) {
  const { key, label, stops, at, text, compact } = item;
  const release = () => session.release();
  return html`<div data-slider=${key} class="slider ${compact ? "compact" : "full"}">
    <span>${rich(label)}</span>
    ${field(item, "auto", session)}
    <input type="range" name=${key} min="0" max=${stops.length - 1} .value=${live(String(at))}
      aria-label=${plainText(label)} aria-valuetext=${text || "automatic"}
      @input=${(event: Event) => session.slide([[key, String(stops[Number(typed(event))])]])}
      @change=${release} @pointerup=${release} @pointercancel=${() => session.abandon()} @blur=${release} />
  </div>`;
}

/** An entry that is refused stays while the menu has the focus, so that the arrow keys can go on past it. */
function menu({ key, label, picks, compact }: Of<"menu">, session: Session) {
  const refused = refusedAt(key, "menu", session);
  const passing = session.browsing === key && picks.find((pick) => pick.value === refused?.value);
  const option = (pick: Pick) =>
    html`<option value=${pick.value} .selected=${live(passing ? pick === passing : pick.selected)}>${pick.label}</option>`;
  const group = (name: string) => {
    const options = picks.filter((pick) => pick.group === name).map(option);
    return name ? html`<optgroup label=${name}>${options}</optgroup>` : options;
  };
  const browse = (browsing: string | undefined) => () => {
    session.browsing = browsing;
    if (refused) session.redraw();
  };
  return html`<label class="menu ${compact ? "compact" : ""}">
    <span>${rich(label)}</span>
    <select name=${key} aria-invalid=${passing ? "true" : nothing} aria-describedby=${messageId(refused)}
      @change=${(event: Event) => session.choose([[key, typed(event)]])} @focus=${browse(key)} @blur=${browse(undefined)}>
      ${[...new Set(picks.map((pick) => pick.group))].map(group)}
    </select>
    ${message(refused)}
  </label>`;
}

function choice({ key, label, picks }: Of<"choice">, session: Session) {
  const option = (pick: Pick) => html`<label class=${pick.selected ? "chosen" : ""}>
    <input type="radio" name=${key} value=${pick.value} .checked=${live(pick.selected)}
      @change=${() => session.choose([[key, pick.value]])} />${pick.label}
  </label>`;
  // The three sides name themselves. Without a form of their own, Chromium never frees removed radio buttons;
  // its method makes Enter do nothing.
  return html`<div class="choice" role="radiogroup" aria-label=${plainText(label)}>
    ${key === "side" ? nothing : html`<span>${rich(label)}</span>`}
    <form method="dialog">${picks.map(option)}</form>
  </div>`;
}

function button({ label, action }: Button, session: Session) {
  const act = () => (action === "newSeed" ? session.newSeed() : session.choose(action.change));
  return html`<button type="button" @click=${act}>${label}</button>`;
}
