import { html, nothing } from "lit";
import type { Session } from "../state/session.js";
import type { Link } from "../wasm/lab.js";

/** The heading of the views that have tabs, where there is room for none. */
const FIRST = "Start here";
const ALL = "Views";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** A tab for each view that stands alone, and a menu for each group. A narrow page has one menu of them all. */
export class ViewMenu {
  #open: string | undefined;

  constructor(
    root: ShadowRoot,
    private readonly session: Session,
  ) {
    root.addEventListener("pointerdown", ({ target }) => this.#closeUnlessAt(target));
  }

  render(views: Link[]) {
    if (views.length < 2) return nothing;
    const tab = (view: Link) =>
      html`<button type="button" class="tab" value=${view.id} title=${view.question} aria-current=${view.current}
        @click=${() => this.#go(view)}>${view.title}</button>`;
    const under = (name: string) => views.filter((view) => (view.menu ?? FIRST) === name);
    const names = [...new Set(views.flatMap((view) => view.menu ?? []))];
    const entries = (name: string) => under(name).map((view) => this.#entry(view));
    const group = (name: string) =>
      html`<div role="group" aria-label=${name}><p aria-hidden="true">${name}</p>${entries(name)}</div>`;
    return html`<nav aria-label="Views" @focusout=${(event: FocusEvent) => this.#closeUnlessAt(event.relatedTarget)}>
      ${under(FIRST).map(tab)}
      ${names.map((name) => this.#menu(name, under(name), entries(name)))}
      ${this.#menu(ALL, views, [FIRST, ...names].map(group))}
    </nav>`;
  }

  #menu(name: string, views: Link[], contents: unknown) {
    const [current, isOpen] = [views.find((view) => view.current), this.#open === name];
    return html`<div class="views ${name === ALL ? "all" : ""} ${isOpen ? "open" : ""}" @keydown=${(event: KeyboardEvent) => this.#onKey(event, name)}>
      <button type="button" class="opener" aria-expanded=${isOpen} aria-current=${Boolean(current)}
        @click=${() => this.#show(isOpen ? undefined : name)}>${current ? html`<span>${name}: </span>${current.title}` : name}</button>
      <div class="list">${contents}</div>
    </div>`;
  }

  #entry(view: Link) {
    const choose = ({ currentTarget }: Event) => {
      // The list is about to be hidden, and the focus with it.
      (currentTarget as Element).closest(".views")?.querySelector("button")?.focus();
      this.#go(view);
    };
    return html`<button type="button" value=${view.id} aria-current=${view.current} @click=${choose}>
      <b>${view.title}</b> <span>${view.question}</span>
    </button>`;
  }

  #go(view: Link): void {
    this.#show(undefined);
    this.session.choose([["view", view.id]]);
  }

  #show(name: string | undefined): void {
    this.#open = name;
    this.session.draw();
  }

  #closeUnlessAt(target: EventTarget | null): void {
    if (this.#open && !(target as Element | null)?.closest(".views.open")) {
      this.#open = undefined;
      this.session.redraw();
    }
  }

  #onKey(event: KeyboardEvent, name: string): void {
    const [step, closes] = [STEPS[event.key], event.key === "Escape" && this.#open === name];
    if (!step && !closes) return;
    event.preventDefault();
    event.stopPropagation();
    const [opener, ...entries] = (event.currentTarget as Element).querySelectorAll("button");
    if (closes) opener?.focus();
    this.#show(closes ? undefined : name);
    if (!step) return;
    const at = entries.indexOf(event.target as HTMLButtonElement);
    entries.at((at < 0 ? Math.min(step, 0) : at + step) % entries.length)?.focus();
  }
}
