import { html } from "lit";
import { plainText } from "../engine/answers.js";
import { counterOf } from "../state/player.js";
import type { Session } from "../state/session.js";
import type { Counter } from "../wasm/lab.js";
import { button } from "./tools/button.js";

/** Acts on the counter as it now stands: presses may come faster than frames. */
function withCounter(session: Session, act: (counter: Counter) => void): void {
  session.flush();
  const counter = counterOf(session.page);
  if (counter) act(counter);
}

export const count = (session: Session, more: number) =>
  withCounter(session, (counter) => session.player.add(counter, more));

export function counter({ label, count: now, least, most, leap }: Counter, session: Session) {
  const { player } = session;
  const adding = (more: number) => button(`+${more}`, () => count(session, more), { enabled: now < most });
  const toggle = () => (player.isOn ? player.stop() : withCounter(session, (each) => player.start(each)));
  return html`<div class="counter" role="group" aria-label=${plainText(label)}>
    <span class="main">${adding(1)}</span>${adding(leap)}${button(player.isOn ? "Pause" : "Play", toggle)}
    ${button("Start again", () => count(session, -most), { enabled: now > least })}
  </div>`;
}
