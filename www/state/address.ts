import type { Session } from "./session.js";

/** Keeps the page's URL hash and a session's scenario the same. */
export class Address {
  #written: string | undefined;

  constructor(private readonly session: Session) {}

  read(): void {
    this.session.open(location.hash);
    this.#written = this.session.lab.link();
  }

  /** Not during a drag, as browsers limit how often the URL may change. */
  write(): void {
    if (this.session.held) return;
    const link = this.session.lab.link();
    if (link === this.#written) return;
    this.#written = link;
    try {
      history.replaceState(null, "", `${location.href.split("#")[0]}${link ? `#${link}` : ""}`);
    } catch {
      // A sandboxed srcdoc frame has no URL to change.
    }
  }
}
