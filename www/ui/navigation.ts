import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Session } from "../state/session.js";
import type { Link } from "../wasm/lab.js";

/** A tab for each view that stands alone, and a menu for each group of views. */
export function navigation(views: Link[], session: Session) {
  if (views.length < 2) return nothing;
  const go = (id: string) => session.choose([["view", id]]);
  const tab = (view: Link) =>
    html`<button type="button" title=${view.question} aria-current=${view.current} @click=${() => go(view.id)}>${view.title}</button>`;
  const menu = (name: string) => {
    const listed = views.filter((view) => view.menu === name);
    const current = listed.some((view) => view.current);
    return html`<select aria-label=${name} aria-current=${current}
      @change=${(event: Event) => go((event.target as HTMLSelectElement).value)}>
      <option disabled .selected=${live(!current)}>${name}</option>
      ${listed.map((view) => html`<option value=${view.id} title=${view.question} .selected=${live(view.current)}>${view.title}</option>`)}
    </select>`;
  };
  const menus = new Set(views.flatMap((view) => view.menu ?? []));
  return html`<nav aria-label="Views">${views.filter((view) => !view.menu).map(tab)}${[...menus].map(menu)}</nav>`;
}
