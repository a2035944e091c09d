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

/** The typed text about its fault, which is marked. The message says as much in words. */
function excerpt({ value, place }: Refused) {
  if (!place) return nothing;
  const [letters, [start, end]] = [[...value], place];
  const part = (from: number, to: number) => letters.slice(Math.max(from, 0), to).join("");
  return html`<code class="excerpt" aria-hidden="true">${part(start - 20, start)}<mark>${part(start, Math.min(end, start + 40)) || " "}</mark>${part(end, end + 20)}</code>`;
}

/** Stands beside the control. Only the latest is announced. */
export const message = (refused: Refused | undefined) =>
  refused
    ? html`${excerpt(refused)}<small class="refusal" id=${messageId(refused)} role=${refused.isNews ? "alert" : nothing}>${refused.message}</small>`
    : nothing;

/** For a field's `keydown`: Escape gives up refused text, and is then not the presenter's or the deck's. */
export const dismissal = (refused: Refused | undefined, session: Session) => (event: KeyboardEvent) => {
  if (!refused || event.key !== "Escape") return;
  event.stopPropagation();
  session.act((lab) => lab.dismiss(refused.key));
};
