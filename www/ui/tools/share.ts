import { html, nothing } from "lit";
import { runtime } from "../../engine/browser-runtime.js";
import { completed } from "../../state/location.js";
import type { Session } from "../../state/session.js";
import { applicationUrl, asHandedOut, iframe, link, offlinePage, snippet } from "../../state/sharing.js";
import { opening, openingOf } from "../opening.js";
import { button } from "./button.js";
import { download, fileName } from "./download.js";
import type { FigureExport } from "./export.js";

/** A longer snippet holds a data set, and would stall the field that shows it. */
const LONGEST_SNIPPET = 200_000;
/** How long saving waits for the work of the opening picture. */
const OPENING_MILLISECONDS = 700;

/** The contents of the Share dialog, made afresh each time that it opens. */
export class Share {
  #guess: string;
  #application: string;
  #texts!: { url: string | undefined; element: string };
  #message = "";

  constructor(
    private readonly session: Session,
    private readonly figures: FigureExport,
    wholePage: boolean,
  ) {
    this.#guess = applicationUrl(wholePage);
    this.#application = this.#guess;
    this.#write();
  }

  #write(): void {
    const { lab } = this.session;
    this.#texts = { url: link(lab, this.#application), element: snippet(lab, this.#application) };
  }

  render() {
    const { stage } = this.session;
    const { url, element } = this.#texts;
    const title = stage.lesson?.title || "Concentration Lab";
    const name = (extension: string) => fileName(title, extension);
    const moved = (event: Event) => {
      this.#application = completed((event.target as HTMLInputElement).value);
      this.#write();
      this.session.redraw();
    };
    return html`
      ${url === undefined ? html`<p class="note">These data are too long for a link or an iframe. The HTML file carries them.</p>` : [this.#copyable("Link", url), this.#copyable("Iframe, where scripts are stripped", iframe(url))]}
      ${element.length <= LONGEST_SNIPPET ? this.#copyable("Element, for your own page", element) : nothing}
      ${stage.lesson?.own ? html`<p class="note">The link and the iframe give this picture. The element and the HTML file carry your whole lesson.</p>` : nothing}
      <label class="entry"><span>Where students will find index.html</span>
        <input type="text" spellcheck="false" .value=${this.#guess} @input=${moved} />
      </label>
      ${/^https?:\/\/(?!localhost|127\.)/.test(this.#application) ? nothing : html`<p class="note">That address works only on this computer. Put the application on a web server and type its address here, or hand out the file below.</p>`}
      <h3>One offline file</h3>
      <div class="row">
        ${button(`Save this ${stage.lesson ? "lesson" : "scenario"} as HTML`, () => this.#save(title))}
      </div>
      <h3>Export</h3>
      ${this.figures.render(name)}
      <p class="note message" aria-live="polite">${this.#message}</p>`;
  }

  async #save(title: string): Promise<void> {
    this.session.flush();
    const { lab, stage } = this.session;
    const page = offlinePage(lab, title);
    // A lesson opens at its first step, and an unfinished picture may hold ghosts of the one before.
    const open = (stage.lesson || !lab.isIdle()) && asHandedOut(lab);
    // A picture that fails must not cost the reader the file.
    const picture = open
      ? await openingOf(await runtime(), open, OPENING_MILLISECONDS).catch(() => "")
      : opening(lab);
    download(fileName(title, "html"), page(picture));
  }

  #copyable(label: string, text: string) {
    const copy = async (event: Event) => {
      (event.target as HTMLElement).parentElement?.querySelector("textarea")?.select();
      try {
        await navigator.clipboard.writeText(text);
        this.#say("Copied.");
      } catch {
        this.#say("This page may not use the clipboard. The text is selected: copy it with Ctrl+C or ⌘C.");
      }
    };
    return html`<div class="copyable">
      <label class="entry"><span>${label}</span><textarea readonly rows="2" .value=${text}></textarea></label>
      <button type="button" aria-label="Copy: ${label}" @click=${copy}>Copy</button>
    </div>`;
  }

  #say(message: string): void {
    this.#message = message;
    this.session.redraw();
  }
}
