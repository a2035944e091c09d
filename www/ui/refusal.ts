import { html, nothing } from "lit";
import type { Session } from "../state/session.js";
import type { Control, Refused } from "../wasm/lab.js";

export const alert = (message: string) => html`<p class="alert" role="alert">${message}</p>`;

/** One key may have both a field and a menu, each with its own refusals. */
export const isShownBy = (refused: Refused, key: string, kind: Control["kind"]) =>
  refused.key === key && (kind === "slider" || kind === (refused.isTyped ? "field" : "menu"));

export const refusedAt = (key: string, kind: Control["kind"], session: Session) =>
  session.stage.refusals.find((refused) => isShownBy(refused, key, kind));

/** For the control's `aria-describedby`. */
export const messageId = (refused: Refused | undefined) => (refused ? `refused-${refused.key}` : nothing);

/** Stands beside the control. Only the latest is announced. */
export const message = (refused: Refused | undefined) =>
  refused
    ? html`<small class="refusal" id=${messageId(refused)} role=${refused.isNews ? "alert" : nothing}>${refused.message}</small>`
    : nothing;

/** For a field's `keydown`: Escape gives up refused text, and is then not the presenter's or the deck's. */
export const dismissal = (refused: Refused | undefined, session: Session) => (event: KeyboardEvent) => {
  if (!refused || event.key !== "Escape") return;
  event.stopPropagation();
  session.act((lab) => lab.dismiss(refused.key));
};
