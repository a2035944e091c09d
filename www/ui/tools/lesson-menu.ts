import { html } from "lit";
import type { Session } from "../../state/session.js";
import { button } from "./button.js";
import { courseMap } from "./course-map.js";
import type { LessonBand } from "./lesson.js";

/** The contents of the Lessons dialog: lessons, files, the map of topics and the gallery. Whatever is chosen closes it. */
export function lessonMenu(session: Session, band: LessonBand, close: () => void) {
  const { lessons, topics, gallery } = session.lab.lessonMenu();
  const closing = (act: () => void) => () => {
    close();
    act();
  };
  const open = (link: string) => closing(() => session.open(link));
  const card = (link: string, title: string, text: string) =>
    html`<button type="button" class="card" @click=${open(link)}><b>${title}</b><span>${text}</span></button>`;
  const load = (event: Event) => {
    const file = (event.target as HTMLInputElement).files?.[0];
    close();
    if (file) void session.loadLesson(file);
  };
  return html`
    <div class="cards">${lessons.map(([id, title, summary]) => card(`lesson=${id}`, title, summary))}</div>
    <div class="row">
      ${button(
        "Add this picture as a step",
        closing(() => band.collect()),
      )}
      <label class="file">Load a lesson file<input type="file" accept=".txt,text/plain" @change=${load} /></label>
    </div>
    <h3>By the topics of a course</h3>
    ${courseMap(topics, open)}
    <h3>Starting points</h3>
    <div class="cards">${gallery.map((entry) => card(...entry))}</div>`;
}
