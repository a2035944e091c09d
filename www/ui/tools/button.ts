import { html, nothing } from "lit";

/** One that cannot act keeps the focus, which `disabled` would drop, and a clicker's keys with it. */
export function button(label: string, act: () => void, { enabled = true, name = "" } = {}) {
  return html`<button type="button" aria-disabled=${!enabled} aria-label=${name || nothing} title=${name || nothing}
    @click=${() => enabled && act()}>${label}</button>`;
}
