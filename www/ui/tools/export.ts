import { html, nothing } from "lit";
import { plainText } from "../../engine/answers.js";
import type { Session } from "../../state/session.js";
import type { Panel } from "../../wasm/lab.js";
import { alert } from "../refusal.js";
import { button } from "./button.js";
import { asPng, download } from "./download.js";

const NO_IMAGES = "This page forbids the images that a PNG is made from. Save the SVG instead.";

/** The part of Share that saves the picture. It outlives the dialog, so a set of figures has one size. */
export class FigureExport {
  #layout = { panel: "", width: "", height: "", sentence: "on", caption: "on" };
  #problem = "";

  constructor(private readonly session: Session) {}

  render(name: (extension: string) => string) {
    const { lab, page } = this.session;
    const layout = this.#layout;
    if (page.panels.every(({ id }) => id !== layout.panel)) layout.panel = "";
    const set = (option: keyof typeof layout) => (event: Event) => {
      const { type, checked, value } = event.target as HTMLInputElement;
      layout[option] = type === "checkbox" ? (checked ? "on" : "off") : value;
    };
    const length = (label: string, option: "width" | "height", example: string) =>
      html`<label class="entry"><span>${label}</span>
        <input type="text" placeholder=${example} .value=${layout[option]} @input=${set(option)} /></label>`;
    const toggle = (label: string, option: "sentence" | "caption") =>
      html`<label><input type="checkbox" .checked=${layout[option] === "on"} @change=${set(option)} /> ${label}</label>`;
    const choice = ({ id, title, description }: Panel) =>
      html`<option value=${id} .selected=${id === layout.panel}>${plainText(title) || description || id}</option>`;
    const panels = html`<label class="entry panel-choice"><span>Panel</span>
      <select @change=${set("panel")}><option value="">All</option>${page.panels.map(choice)}</select></label>`;
    return html`<div class="row figure-options">
        ${page.panels.length > 1 ? panels : nothing}
        ${length("Width", "width", "800, or 12cm")} ${length("Height", "height", "to suit")}
        ${toggle("Sentence and notes", "sentence")} ${toggle("Caption", "caption")}
      </div>
      <div class="row">
        ${button("SVG", () => this.#save(name("svg"), "svg"))}
        ${button("PNG", () => this.#save(name("png"), "svg", (svg) => asPng(svg).catch(() => Promise.reject(new Error(NO_IMAGES)))))}
        ${button("TikZ", () => this.#save(name("tex"), "tikz"))}
        ${button("CSV", () => download(name("csv"), lab.csv()))}
        <span class="note">${lab.isIdle() ? "CSV holds the plotted numbers." : "The simulation is still running: you get what is known so far."}</span>
      </div>
      ${this.#problem ? alert(this.#problem) : nothing}`;
  }

  async #save(file: string, format: string, convert?: (text: string) => Promise<Blob>): Promise<void> {
    const options = { ...this.#layout, format };
    try {
      const text = this.session.lab.figure(Object.keys(options), Object.values(options));
      download(file, convert ? await convert(text) : text);
      this.#problem = "";
    } catch (error) {
      this.#problem = (error as Error).message;
    }
    this.session.redraw();
  }
}
