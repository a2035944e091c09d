import type { Session } from "./session.js";

/** Keeps the page's URL hash and a session's scenario the same. The reader's own lesson survives a reload in `history.state`. */
export class Address {
  #written: number | undefined;

  constructor(private readonly session: Session) {
    const lesson: unknown = history.state?.lesson;
    if (typeof lesson === "string") session.act((lab) => lab.loadLesson(lesson));
    if (location.hash) this.read();
  }

  read(): void {
    this.session.open(location.hash);
    this.#written = this.session.revision;
  }

  /** Not during a drag, as browsers limit how often the URL may change. */
  write(): void {
    const { held, revision, lab } = this.session;
    if (held || revision === this.#written) return;
    this.#written = revision;
    const link = lab.link();
    try {
      history.replaceState(
        { lesson: lab.ownLessonFile() },
        "",
        `${location.href.split("#")[0]}${link ? `#${link}` : ""}`,
      );
    } catch {
      // A sandboxed srcdoc frame has no URL to change.
    }
  }
}
