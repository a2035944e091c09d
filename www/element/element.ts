import { render } from "lit";
import { runtime } from "../engine/browser-runtime.js";
import type { Runtime } from "../engine/runtime.js";
import type { Result } from "../engine/types.js";
import { Address } from "../state/address.js";
import { Attributes } from "../state/attributes.js";
import { Session } from "../state/session.js";
import { alert } from "../ui/refusal.js";
import { Screen } from "../ui/screen.js";
import { styleSheet } from "../ui/styles.js";
import { Toolbox } from "../ui/tools/toolbox.js";
import type { Page } from "../wasm/lab.js";
import { replaceStill, showStill } from "./still.js";

interface Parts {
  session: Session;
  attributes: Attributes;
  toolbox: Toolbox;
  /** Only with the attribute `whole-page`: an embed leaves its page's URL and history alone. */
  address: Address | undefined;
}

/** `<concentration-lab>`. Its state outlives a move in the document; connecting only starts the watching. */
export class ConcentrationLab extends HTMLElement {
  #root = this.attachShadow({ mode: "open" });
  #parts: Parts | undefined;
  #connection: AbortController | undefined;

  /** The result for the scenario on screen; undefined until the first picture. */
  get result(): Result | undefined {
    this.#parts?.attributes.flush();
    return this.#parts?.session.result;
  }

  async connectedCallback(): Promise<void> {
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    this.#root.adoptedStyleSheets = [styleSheet()];
    showStill(this.#root);
    const loaded = await runtime().catch((error: Error) => {
      const needs = "It needs WebAssembly with SIMD, and 'wasm-unsafe-eval' in any Content-Security-Policy.";
      render(alert(`Concentration Lab could not start. ${needs} (${error.message})`), this.#root);
      showStill(this.#root);
    });
    if (!loaded || signal.aborted) return;
    this.#parts ??= this.#start(loaded);
    this.#watch(this.#parts, signal);
    const { session } = this.#parts;
    replaceStill(this.#root, () => session.draw());
  }

  disconnectedCallback(): void {
    this.#connection?.abort();
  }

  #start(loaded: Runtime): Parts {
    const wholePage = this.hasAttribute("whole-page");
    const show = (page: Page, isNew: boolean) => {
      screen.show(page, wholePage);
      address?.write();
      if (isNew) this.dispatchEvent(new Event("result"));
    };
    const session = new Session(loaded, show, (message) => render(alert(message), this.#root));
    const toolbox = new Toolbox(this, session, wholePage);
    const screen = new Screen(this.#root, session, toolbox);
    const attributes = new Attributes(this, session);
    session.lab.begin();
    const address = wholePage ? new Address(session) : undefined;
    return { session, attributes, toolbox, address };
  }

  #watch({ session, toolbox, address }: Parts, signal: AbortSignal): void {
    const redraw = () => session.redraw();
    let inView = false;
    // A deck keeps the slides next to the present one in view, but transparent and marked `hidden`.
    const wake = () => session.setAwake(inView && !this.closest("[hidden]"));
    const sight = new IntersectionObserver((entries) => {
      inView = entries.at(-1)?.isIntersecting ?? false;
      wake();
    });
    const hiding = new MutationObserver(wake);
    hiding.observe(document, { attributeFilter: ["hidden"], subtree: true });
    const size = new ResizeObserver(redraw);
    sight.observe(this);
    size.observe(this);
    // A deck that rescales its slides by CSS changes no element's size.
    addEventListener("resize", redraw, { signal });
    // Text that is still being typed counts, and belongs to the step that is being left.
    const finishTyping = () => this.#root.querySelector<HTMLElement>(".editor :focus")?.blur();
    const travel = () => {
      finishTyping();
      address?.read();
    };
    addEventListener("popstate", travel, { signal });
    // An embed hears keys only while it has the focus.
    const keyboard: EventTarget = address ? window : this;
    keyboard.addEventListener("keydown", (event) => toolbox.onKey(event as KeyboardEvent), { signal });
    const leave = (event: Event) => {
      finishTyping();
      session.flush();
      if (session.lab.hasUnsavedLesson() || address?.isUnkept) event.preventDefault();
    };
    addEventListener("beforeunload", leave, { signal });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw, { signal });
    signal.addEventListener("abort", () => {
      sight.disconnect();
      toolbox.presenter.set(false);
      hiding.disconnect();
      size.disconnect();
      session.setAwake(false);
    });
  }
}
