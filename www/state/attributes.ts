import type { Session } from "./session.js";

const GLOBAL_ATTRIBUTES = new Set(
  `accesskey align autocapitalize autofocus class contenteditable dir draggable exportparts height hidden id
  inert is itemid itemprop itemref itemscope itemtype lang markdown name nonce part popover role slot spellcheck
  style tabindex title translate width`.split(/\s+/),
);

/** The attribute that holds a lesson's file. */
export const LESSON_TEXT = "lesson-text";

/** Any attribute that is not HTML's or a framework's is a key, so that a misspelt one is reported. */
function isKey(name: string): boolean {
  return (
    /^[a-z][a-z0-9.]*$/.test(name) &&
    !GLOBAL_ATTRIBUTES.has(name) &&
    !(name.startsWith("on") && name in HTMLElement.prototype)
  );
}

const isRead = (name: string) => isKey(name) || name === LESSON_TEXT;

/** Passes an element's attributes to its session: all at first, then only those that change. */
export class Attributes {
  /** Changed and not yet accepted. A later change may mend them, as `dist` can mend a `stat`. */
  #waiting: Set<string>;
  #observer = new MutationObserver((records) => this.#apply(records));

  constructor(
    private readonly element: HTMLElement,
    private readonly session: Session,
  ) {
    this.#waiting = new Set(element.getAttributeNames().filter(isRead));
    this.#observer.observe(element, { attributes: true });
    this.#send();
  }

  /** Applies changes that the observer has yet to report. */
  flush(): void {
    this.#apply(this.#observer.takeRecords());
  }

  #apply(records: MutationRecord[]): void {
    const names = records.map((record) => record.attributeName ?? "").filter(isRead);
    for (const name of names) this.#waiting.add(name);
    if (names.length > 0) this.#send();
  }

  #send(): void {
    const lesson = this.#waiting.has(LESSON_TEXT) && this.element.getAttribute(LESSON_TEXT);
    if (lesson && !this.session.act((lab) => lab.loadLesson(LESSON_TEXT, lesson))) return;
    this.#waiting.delete(LESSON_TEXT);
    const changes = [...this.#waiting].map((name) => [name, this.element.getAttribute(name) ?? ""] as const);
    this.#waiting = new Set(this.session.change(changes));
  }
}
