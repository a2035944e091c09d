import type { Session } from "./session.js";

/** Browsers limit how often the address may change. The wait doubles with each failure. */
const FIRST_RETRY_MILLISECONDS = 250;

/** What each entry of the browser's history holds. `stamp` tells one write from another. */
interface Entry {
  memory: Uint8Array;
  stamp: number;
}

const entry = (): Partial<Entry> => history.state ?? {};

/**
 * Keeps the browser's history in step with a session. The address holds the link, and the entry the session's
 * whole memory, so a reload, Back and Forward also bring back what no link can hold.
 */
export class Address {
  #written: Uint8Array | undefined;
  #tried: Uint8Array | undefined;
  #wait = FIRST_RETRY_MILLISECONDS;
  #retry: ReturnType<typeof setTimeout> | undefined;
  /** That of the present entry. */
  #place: string;
  /** The revision at which a link was found faulty. Until the next, it stays in the address to be mended. */
  #faulty: number | undefined;

  constructor(private readonly session: Session) {
    const { memory } = entry();
    if (!(memory && session.act((lab) => lab.resume(memory)))) {
      if (this.#link()) this.#follow();
      session.lab.forget();
    }
    this.#place = session.lab.place();
  }

  /** After Back, Forward, or an edit of the address. */
  read(): void {
    const { session } = this;
    const { memory } = entry();
    session.release();
    if (!(memory && session.act((lab) => lab.revisit(memory)))) this.#follow();
    this.#place = session.lab.place();
  }

  /** Whether the picture is in neither a link nor the browser's history. */
  get isUnkept(): boolean {
    return this.#written !== this.session.memory && this.session.lab.link() === undefined;
  }

  write(): void {
    const { memory, held } = this.session;
    if (held || !memory || memory === this.#tried) return;
    this.#tried = memory;
    clearTimeout(this.#retry);
    if (this.#store(memory)) {
      this.#written = memory;
      this.#wait = FIRST_RETRY_MILLISECONDS;
      return;
    }
    this.#retry = setTimeout(() => {
      this.#tried = undefined;
      this.#wait *= 2;
      this.session.redraw();
    }, this.#wait);
  }

  /** A browser refuses by throwing, or silently. */
  #store(memory: Uint8Array): boolean {
    const [place, stamp] = [this.session.lab.place(), Math.random()];
    // A frame shares its history with the page around it, whose Back must stay its own.
    const method = place !== this.#place && parent === window ? "pushState" : "replaceState";
    try {
      history[method]({ memory, stamp } satisfies Entry, "", this.#url());
    } catch {
      return false;
    }
    if (entry().stamp !== stamp) return false;
    this.#place = place;
    return true;
  }

  #url(): URL {
    const { lab, revision } = this.session;
    const url = new URL(location.href);
    if (revision === this.#faulty) return url;
    return Object.assign(url, { search: lab.splitQuery(url.search)[1], hash: lab.link() ?? "" });
  }

  /** With any keys that were put after `?`. */
  #link(): string {
    const [misplaced] = this.session.lab.splitQuery(location.search);
    return [misplaced, location.hash.slice(1)].filter(Boolean).join("&");
  }

  #follow(): void {
    if (!this.session.open(this.#link())) this.#faulty = this.session.revision;
  }
}
