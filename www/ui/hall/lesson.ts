import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import type { Session } from "../../state/session.js";
import { type Lab, largestLesson, type Page, type Taught } from "../../wasm/lab.js";
import { rich } from "../rich.js";
import { button } from "./button.js";
import { download, fileName } from "./download.js";

const typed = (event: Event) => (event.target as HTMLInputElement).value;

/** The band above the picture: a lesson's present step, or its editor. */
export class LessonBand {
  /** The reader's own lesson has changed since it was loaded or saved. */
  unsaved = false;
  #editing = false;

  constructor(private readonly session: Session) {}

  addStep(): void {
    this.#editing = this.#edit((lab) => lab.addStep()) || this.#editing;
  }

  async load(file: File): Promise<void> {
    const { session } = this;
    if (file.size > largestLesson()) {
      return session.refuse(`${file.name}: a lesson file may hold ${largestLesson() / 1e6} MB`);
    }
    const text = await file.text();
    if (session.act((lab) => lab.loadLesson(text))) this.unsaved = false;
    else session.refuse(`${file.name}: ${session.error}`);
  }

  #edit(edit: (lab: Lab) => void): boolean {
    const done = this.session.act(edit);
    this.unsaved ||= done;
    return done;
  }

  render(page: Page, presenting: boolean) {
    const { session } = this;
    const { lesson, open, canGoBack, canGoForward } = session.stage;
    if (!lesson) return nothing;
    const editing = this.#editing && open && !presenting;
    const toggle = () => {
      this.#editing = !editing;
      session.redraw();
    };
    const option = (heading: string, index: number) =>
      html`<option value=${index + 1} .selected=${live(index === lesson.index)}>${index + 1}. ${heading}</option>`;
    return html`<section class="lesson ${lesson.asking ? "asking" : ""}" aria-label="Lesson: ${lesson.title}">
      <div class="row">
        <select aria-label="Step" @change=${(event: Event) => session.choose([["step", typed(event)]])}>
          ${lesson.headings.map(option)}
        </select>
        <span class="note place">${lesson.index + 1} of ${lesson.headings.length}<span class="roomy"> · ${lesson.title}</span></span>
        ${open && !presenting ? button(editing ? "Done" : "Edit", toggle) : nothing}
        ${button("Back", () => session.act((lab) => lab.turn(false)), { enabled: canGoBack })}
        <span class="main">${button(session.stage.hiding ? "Reveal" : "Next", () => session.act((lab) => lab.turn(true)), { enabled: canGoForward })}</span>
        ${open && !presenting ? button("✕", () => session.choose([["lesson", ""]]), { name: "Leave the lesson" }) : nothing}
      </div>
      ${editing ? keyed(lesson.index, this.#editor(lesson, page)) : nothing}
      <div class="prose" aria-live="polite" aria-busy=${!session.lab.isIdle() || session.held}>
        ${lesson.paragraphs.map((text) => html`<p>${lesson.asking ? html`<b>Predict.</b> ` : nothing}${rich(text)}</p>`)}
      </div>
      ${lesson.strayed && !editing ? html`<div class="note row">This text was written for another picture. ${button("Back to it", () => session.act((lab) => lab.reset()))}</div>` : nothing}
    </section>`;
  }

  /**
   * The fields are not `live`, so text that is refused stays there to be mended. They come before the
   * preview, which would otherwise grow and move a button between its press and its release.
   */
  #editor({ title, headings, index, uses, ask, text }: Taught, page: Page) {
    const write = (field: string) => (event: Event) =>
      this.#edit((lab) => lab.writeLesson(field, typed(event)));
    const line = (label: string, field: string, value: string, hint = "") =>
      html`<label class="entry"><span>${label}</span>
        <input type="text" placeholder=${hint} .value=${value} @change=${write(field)} /></label>`;
    const act = (label: string, edit: (lab: Lab) => void, enabled = true) =>
      button(label, () => this.#edit(edit), { enabled });
    const save = () => {
      download(fileName(this.session.stage.lesson?.title ?? "", "txt"), this.session.lab.lessonFile() ?? "");
      this.unsaved = false;
    };
    return html`<div class="editor">
      ${line("Lesson title", "title", title)} ${line("Step heading", "heading", headings[index] ?? "")}
      ${line("Ask for a prediction first", "ask", ask, "optional")}
      ${line("Controls when presenting", "uses", uses, "such as n,delta")}
      <label class="entry whole"><span>Text</span><textarea rows="3" .value=${text} @change=${write("text")}></textarea></label>
      <p class="note whole">Write **bold** and $TeX$. Quote a live number as ${page.numbers.map(([name]) => `{${name}}, `)}{n} or {delta}.</p>
      <div class="row whole">
        ${button("Add this picture as a step", () => this.addStep())}
        ${act("Use this picture here", (lab) => lab.retakeStep())}
        ${act("Move earlier", (lab) => lab.moveStep(-1), index > 0)}
        ${act("Move later", (lab) => lab.moveStep(1), index < headings.length - 1)}
        ${act("Delete step", (lab) => lab.removeStep(), headings.length > 1)}
        <span class="main">${button("Save lesson", save)}</span>
      </div>
    </div>`;
  }
}
