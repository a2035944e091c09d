import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import { counterOf } from "../../state/player.js";
import type { Session } from "../../state/session.js";
import type { Page } from "../../wasm/lab.js";
import { count } from "../counter.js";
import { isPaging, isTyping, passToDeck, usesKey } from "../keys.js";
import { button } from "./button.js";
import { FigureExport } from "./export.js";
import { LessonBand } from "./lesson.js";
import { lessonMenu } from "./lesson-menu.js";
import { Offer } from "./offer.js";
import { buttonFor, Presenter } from "./presenter.js";
import { Share } from "./share.js";
import { Sketch } from "./sketch.js";

type Shortcut = [key: string, meaning: string, act: () => void];

/** What a lecturer has around the picture: the tools, their dialogs and their keys. */
export class Toolbox {
  readonly presenter: Presenter;
  readonly band: LessonBand;
  readonly offer: Offer;
  #dialog: { title: string; contents: () => unknown } | undefined;
  #figures: FigureExport;
  #element: HTMLDialogElement | undefined;

  constructor(
    host: HTMLElement,
    private readonly session: Session,
    private readonly wholePage: boolean,
  ) {
    this.presenter = new Presenter(host, session);
    this.offer = new Offer(host, session, wholePage);
    this.#figures = new FigureExport(session);
    this.band = new LessonBand(session, new Sketch(host.shadowRoot as ShadowRoot, session));
  }

  #shortcuts(): Shortcut[] {
    const { session, presenter } = this;
    return [
      ["P", "Present, or stop", () => presenter.set(!presenter.on)],
      ["B", "Press +1 (also a clicker’s blank-screen button)", () => count(session, 1)],
      ["C", "Hide the curves, then reveal them one by one", () => this.#nextCurve()],
      ["A", "Show all the curves", () => session.choose([["reveal", ""]])],
      ["Z", "Zoom in on each panel in turn", () => this.#zoom()],
      ["G", "Pin the curves as ghosts", () => this.#pin(false)],
      ["X", "Clear the ghosts", () => this.#pin(true)],
      ["U", "Undo (also Ctrl+Z)", () => this.#undo()],
      ["Y", "Redo (also Ctrl+Shift+Z)", () => this.#redo()],
      ["R", "Reset", () => this.#reset()],
      ["S", "When presenting: all the controls, or those in use", () => presenter.toggle("allControls")],
      ["T", "When presenting: the table", () => presenter.toggle("tables")],
      ["L", "Lessons and starting points", () => this.#openLessons()],
      ["?", "This list", () => this.#openKeys()],
    ];
  }

  #undo = () => this.session.act((lab) => lab.undo());
  #redo = () => this.session.act((lab) => lab.redo());
  #reset = () => this.session.act((lab) => lab.reset());
  #nextCurve = () => this.session.act((lab) => lab.nextCurve());

  #zoom = () => this.session.choose([["panels", this.session.page.nextPanel ?? ""]]);

  #pin(clear: boolean): void {
    const action = buttonFor(this.session.page.controls, "pin", clear)?.action;
    if (action && action !== "newSeed") this.session.choose(action.change);
  }

  onKey(event: KeyboardEvent): void {
    const target = event.composedPath()[0] as HTMLElement;
    const isOurs = this.#dialog !== undefined || usesKey(target, event.key);
    const act = isOurs || event.altKey ? undefined : this.#meaning(event, target);
    if (isOurs || act) event.stopPropagation();
    if (act || (isPaging(event.key) && target.matches("input[type=range], select"))) event.preventDefault();
    act?.();
  }

  #meaning(
    { key, ctrlKey, metaKey, shiftKey }: KeyboardEvent,
    target: HTMLElement,
  ): (() => void) | undefined {
    const { session, presenter } = this;
    // Keys may come faster than frames.
    session.flush();
    const { open, canGoBack, canGoForward } = session.stage;
    if (ctrlKey || metaKey) {
      if (key.toLowerCase() === "z") return shiftKey ? this.#redo : this.#undo;
      return ctrlKey && key === "y" ? this.#redo : undefined;
    }
    if (isPaging(key) || (presenter.on && (key === "ArrowLeft" || key === "ArrowRight"))) {
      const forward = key === "PageDown" || key === "ArrowRight";
      if (forward ? canGoForward : canGoBack) return () => session.act((lab) => lab.turn(forward));
      // With nothing to turn to, a clicker counts; but a deck's clicker belongs to the deck.
      const mayCount = !session.stage.lesson && (presenter.on || (this.wholePage && parent === window));
      if (mayCount && counterOf(session.page)) return () => count(session, forward ? 1 : -1);
      if (presenter.on) return () => {};
      return this.wholePage && parent !== window ? () => passToDeck(target, forward) : undefined;
    }
    if (key === "Escape" && presenter.on) return () => presenter.set(false);
    if (!open || isTyping(target)) return undefined;
    // Clickers blank the screen with B or with a full stop.
    const letter = key === "." ? "B" : key.toUpperCase();
    return this.#shortcuts().find(([name]) => name === letter)?.[2];
  }

  bar(page: Page) {
    const { session, presenter } = this;
    if (!session.stage.open && !presenter.on) return nothing;
    const keys = button("?", () => this.#openKeys(), { name: "Keyboard shortcuts" });
    if (!presenter.on) {
      return html`<div class="tools row">
        <span class="roomy">${this.history()}</span>
        ${button("Lessons", () => this.#openLessons())} ${button("Present", () => presenter.set(true))}
        ${button("Share", () => this.#openShare())} <span class="roomy">${keys}</span>
      </div>`;
    }
    return html`<div class="tools row">
      ${button(session.stage.hiding ? "Next curve" : "Hide curves", this.#nextCurve)}
      ${typeof page.nextPanel === "string" ? button("Zoom", this.#zoom) : nothing}
      ${buttonFor(page.controls, "pin", false) ? button("Pin", () => this.#pin(false)) : nothing}
      ${this.history()} ${button("Controls", () => presenter.toggle("allControls"))} ${keys}
      ${button("Exit", () => presenter.set(false))}
    </div>`;
  }

  history() {
    return [
      button("Undo", this.#undo, { enabled: this.session.stage.canUndo }),
      // The presenter's bar is full, and has the key.
      this.presenter.on ? nothing : button("Redo", this.#redo, { enabled: this.session.stage.canRedo }),
      button("Reset", this.#reset),
    ];
  }

  dialog() {
    if (!this.#dialog) return nothing;
    const closed = () => {
      this.#dialog = undefined;
      this.session.draw();
    };
    const onBackdrop = (event: Event) => event.target === this.#element && this.#close();
    return html`<dialog aria-label=${this.#dialog.title} ${ref(this.#keep)} @close=${closed} @pointerdown=${onBackdrop}>
      <div class="sheet">
        <div class="row"><h2>${this.#dialog.title}</h2>${button("✕", this.#close, { name: "Close" })}</div>
        ${this.#dialog.contents()}
      </div>
    </dialog>`;
  }

  #keep = (element: Element | undefined) => {
    this.#element = element as HTMLDialogElement | undefined;
  };
  #close = () => this.#element?.close();

  #open(title: string, contents: () => unknown): void {
    this.#dialog = { title, contents };
    this.session.draw();
    this.#element?.showModal();
  }

  #openLessons(): void {
    const contents = lessonMenu(this.session, this.band, this.#close);
    this.#open("Lessons", () => contents);
  }

  #openShare(): void {
    const share = new Share(this.session, this.#figures, this.wholePage);
    this.#open("Share", () => share.render());
  }

  #openKeys(): void {
    const rows = [
      ["PageDown", "Reveal, then the next step; outside a lesson, +1"],
      ["PageUp", "The step before"],
      ["Tab, arrows", "Reach and move a slider, a handle or the read-off"],
      ...this.#shortcuts(),
    ];
    this.#open(
      "Keyboard shortcuts",
      () =>
        html`<dl tabindex="0">${rows.map(([key, meaning]) => html`<dt>${key}</dt><dd>${meaning}</dd>`)}</dl>`,
    );
  }
}
