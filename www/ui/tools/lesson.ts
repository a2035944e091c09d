import { html, nothing } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import type { Session } from "../../state/session.js";
import type { Edit, Exercise, Page, Refused, Taught } from "../../wasm/lab.js";
import { dismissal, message, messageId, refusedAt } from "../refusal.js";
import { rich } from "../rich.js";
import { feedback, hint, replyField } from "./answer.js";
import { button } from "./button.js";
import { download, fileName } from "./download.js";
import type { Sketch } from "./sketch.js";

const typed = (event: Event) => (event.target as HTMLInputElement).value;

/** The keys of the editor's fields start with this. */
const FIELD = "lesson.";

/** The band above the picture: a lesson's present step, or its editor. */
export class LessonBand {
  #editing = false;

  constructor(
    private readonly session: Session,
    private readonly sketch: Sketch,
  ) {}

  /** Adds the picture to the reader's own lesson, and opens the editor on it. */
  collect(): void {
    this.#editing = this.session.act((lab) => lab.editLesson("collect")) || this.#editing;
  }

  /** For a view that takes no table, where a dropped file can only be a lesson. */
  takeDrop = async (event: DragEvent): Promise<void> => {
    if (!this.session.stage.open || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const file = event.dataTransfer.files[0];
    if (event.type !== "drop" || !file || (await this.session.loadIfLesson(file))) return;
    this.session.refuse(
      `${file.name}: this picture takes no table, so choose another statistic or view first. A lesson would start with "version: 1".`,
    );
  };

  /** Whether the editor shows a refusal beside one of its fields. */
  speaksFor(refused: Refused, presenting: boolean): boolean {
    return refused.key.startsWith(FIELD) && this.session.stage.open && !presenting;
  }

  render(page: Page, presenting: boolean) {
    const { session } = this;
    const { lesson, open, refusals, canGoBack, canGoForward } = session.stage;
    const exercise = session.lab.exercise();
    if (!lesson || !exercise) return nothing;
    // The editor does not close on text that it has refused.
    this.#editing ||= refusals.some((refused) => this.speaksFor(refused, presenting));
    const editing = this.#editing && open && !presenting;
    const toggle = () => {
      this.#editing = !editing;
      session.redraw();
    };
    const option = (heading: string, index: number) =>
      html`<option value=${index + 1} .selected=${live(index === lesson.index)}>${index + 1}. ${heading}${exercise.solved[index] ? " ✓" : ""}</option>`;
    const takesNumber = exercise.written[0] !== "";
    const sketching = this.sketch.buttons(exercise);
    const classes = {
      asking: lesson.asking,
      "with-text": lesson.paragraphs.length > 0,
      predicting: exercise.isPredicting,
      sketching: this.sketch.isArmed,
    };
    return html`<section class="lesson ${classMap(classes)}" aria-label="Lesson: ${lesson.title}">
      <div class="row">
        <select aria-label="Step" @change=${(event: Event) => session.choose([["step", typed(event)]])}>
          ${lesson.headings.map(option)}
        </select>
        <span class="note place">${lesson.index + 1} of ${lesson.headings.length}<span class="roomy"> · ${lesson.title}</span></span>
        ${presenting ? sketching : nothing}
        ${open && !presenting ? button(editing ? "Done" : "Edit", toggle) : nothing}
        ${button("Back", () => session.act((lab) => lab.turn(false)), { enabled: canGoBack })}
        <span class=${takesNumber && lesson.asking ? "" : "main"}>${button(session.stage.hiding ? "Reveal" : "Next", () => session.act((lab) => lab.turn(true)), { enabled: canGoForward })}</span>
        ${open && !presenting ? button("✕", () => session.choose([["lesson", ""]]), { name: "Leave the lesson" }) : nothing}
      </div>
      ${editing ? keyed(lesson.index, this.#editor(lesson, exercise, page)) : nothing}
      <div class="prose" aria-live="polite" aria-busy=${!session.lab.isIdle() || session.held}>
        ${lesson.paragraphs.map((text) => html`<p>${lesson.asking && !takesNumber ? html`<b>Predict.</b> ` : nothing}${rich(text)}</p>`)}
      </div>
      ${takesNumber ? keyed(lesson.index, html`<div class="row">${replyField(exercise, lesson.asking, session)}${feedback(exercise)}</div>`) : nothing}
      ${exercise.isPredicting && !presenting ? html`<div class="row">${sketching}${this.sketch.help()}</div>` : nothing}
      ${lesson.asking ? keyed(lesson.index, hint(exercise)) : nothing}
      ${lesson.strayed && !editing ? html`<div class="note row">This text was written for another picture. ${button("Back to it", () => session.act((lab) => lab.reset()))}</div>` : nothing}
    </section>`;
  }

  /** The fields come before the preview, which would otherwise grow and move a button between its press and its release. */
  #editor({ title, headings, index, uses, ask, text }: Taught, { written }: Exercise, page: Page) {
    const { session } = this;
    const [answer, tolerance, hint] = written;
    const entry = (label: string, field: string, kept: string, example = "") => {
      const refused = refusedAt(FIELD + field, "field", session);
      const [value, invalid] = refused ? [refused.value, "true"] : [kept, nothing];
      const write = (event: Event) => session.act((lab) => lab.writeLesson(field, typed(event)));
      const isLong = field === "text";
      return html`<div class="entry ${isLong ? "whole" : ""}" @change=${write} @keydown=${dismissal(refused, session)}>
        <label class="entry"><span>${label}</span>${
          isLong
            ? html`<textarea rows="3" .value=${value} aria-invalid=${invalid} aria-describedby=${messageId(refused)}></textarea>`
            : html`<input type="text" placeholder=${example} .value=${value} aria-invalid=${invalid} aria-describedby=${messageId(refused)} />`
        }</label>${message(refused)}
      </div>`;
    };
    const act = (label: string, edit: Edit, enabled = true) =>
      button(label, () => session.act((lab) => lab.editLesson(edit)), { enabled });
    const save = () =>
      session.act((lab) => {
        const file = lab.saveLesson();
        if (file !== undefined) download(fileName(lab.stage().lesson?.title ?? "", "txt"), file);
      });
    return html`<div class="editor">
      ${entry("Lesson title", "title", title)} ${entry("Step heading", "heading", headings[index] ?? "")}
      ${entry("Ask a question first", "ask", ask, "optional")} ${entry("Hint", "hint", hint, "optional")}
      <div class="pair">
        ${entry("Answer", "answer", answer, "such as {truth}")} ${entry("Tolerance", "tolerance", tolerance, "2%")}
      </div>
      ${entry("Controls when presenting", "uses", uses, "such as n,delta")} ${entry("Text", "text", text)}
      <p class="note whole">Write **bold** and $TeX$. Quote a live number as ${page.numbers.map(([name]) => `{${name}}, `)}{n} or {delta}.</p>
      <div class="row whole">
        ${act("Add this picture as a step", "add")}
        ${act("Use this picture here", "retake")}
        ${act("Move earlier", "earlier", index > 0)}
        ${act("Move later", "later", index < headings.length - 1)}
        ${act("Delete step", "remove", headings.length > 1)}
        <span class="main">${button("Save lesson", save)}</span>
      </div>
    </div>`;
  }
}
