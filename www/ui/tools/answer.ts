import { html, nothing } from "lit";
import { createRef, ref } from "lit/directives/ref.js";
import type { Session } from "../../state/session.js";
import type { Exercise } from "../../wasm/lab.js";
import { rich } from "../rich.js";
import { button } from "./button.js";

/** Where a reply is typed. It is no form, since a sandboxed frame may not submit one. */
export function replyField({ reply, takesBound, verdict }: Exercise, isAsking: boolean, session: Session) {
  const field = createRef<HTMLInputElement>();
  const check = () => session.choose([["reply", field.value?.value ?? ""]]);
  return html`<span class="reply ${isAsking ? "main" : ""} ${takesBound ? "formula" : ""}">
    <input type="text" aria-label="Your answer" placeholder=${takesBound ? "Your formula" : "Your answer"} maxlength="200" .value=${reply} ${ref(field)}
      autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="done"
      aria-invalid=${verdict === "unreadable" || verdict === "wrong"} aria-describedby="feedback"
      @keydown=${(event: KeyboardEvent) => event.key === "Enter" && check()} />
    ${button("Check", check)}
  </span>`;
}

export const feedback = ({ verdict, feedback }: Exercise) =>
  html`<span id="feedback" class="feedback ${verdict}" aria-live="polite">${rich(feedback)}</span>`;

/** It opens by itself after a wrong reply. */
export const hint = ({ hint, verdict }: Exercise) =>
  hint.length > 0
    ? html`<details class="hint" .open=${verdict === "wrong"}><summary>Hint</summary><p>${rich(hint)}</p></details>`
    : nothing;
