import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Session } from "../state/session.js";
import type { Control, Page } from "../wasm/lab.js";

const target = (event: Event) => event.target as HTMLInputElement;

/** Where a table is chosen or pasted, and its column picked. `size` is that of the data in force. */
export function tableChooser({ name, size }: Extract<Control, { kind: "table" }>, session: Session) {
  const { table } = session;
  const { reading, choice, busy } = table;
  const isInForce = reading?.name === name && reading.size === size;
  const isRefused = Boolean(reading?.error && session.stage.refusals.some((refused) => refused.isNews));
  if (!size && !isRefused && !busy) return nothing;

  const chooseFile = (event: Event) => {
    const file = target(event).files?.[0];
    if (file) void table.load(file);
    // So that the same file can be chosen again once it is mended.
    target(event).value = "";
  };
  const paste = (event: ClipboardEvent) => loadFrom(event.clipboardData, event, session);
  const menu = (
    label: string,
    key: string,
    options: [string, string][],
    chosen: string,
    set: (to: string) => object,
  ) =>
    html`<label class="menu compact"><span>${label}</span>
      <select name=${key} @change=${(event: Event) => table.load(undefined, { ...choice, ...set(target(event).value) })}>
        ${options.map(([value, text]) => html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`)}
      </select>
    </label>`;
  const shown = isInForce || isRefused ? reading : undefined;
  const columns = shown?.columns.map(([index, text]): [string, string] => [String(index), text]) ?? [];
  const marks: [string, string][] = [
    ["", "not said"],
    ["point", "point: 1,234.5"],
    ["comma", "comma: 1.234,5"],
  ];
  return html`<div class="stack table-chooser">
    <div class="buttons">
      <label class="file">Choose a file<input type="file" name="data" @change=${chooseFile} /></label>
      <input type="text" name="paste" placeholder="or paste, or drop" aria-label="Paste a table" @paste=${paste} />
    </div>
    ${columns.length > 0 ? menu("Column", "column", columns, String(choice.index), (to) => ({ index: Number(to) })) : nothing}
    ${
      shown && (shown.doubtful || choice.decimal)
        ? menu("Decimal mark", "decimal", marks, choice.decimal ?? "", (to) => ({ decimal: to || undefined }))
        : nothing
    }
    <p class="caption" aria-live="polite">
      ${busy ? "Reading…" : isInForce ? reading.summary : "A CSV file or copied cells. They stay in this browser."}
    </p>
  </div>`;
}

function loadFrom(transfer: DataTransfer | null, event: Event, session: Session): void {
  // Copied cells come with a picture of themselves, so text goes first unless a file was dropped.
  const [text, file] = [transfer?.getData("text/plain"), transfer?.files[0]];
  const source = file && (event.type === "drop" || !text) ? file : text && new Blob([text]);
  if (!source) return;
  event.preventDefault();
  event.stopPropagation();
  void session.table.load(source);
}

/** Listeners for the whole element, which takes a table wherever the reader may choose the distribution. */
export function tableListener(page: Page, session: Session) {
  return (event: DragEvent | ClipboardEvent) => {
    if (!page.controls.some((control) => control.kind === "table")) return;
    const transfer = "clipboardData" in event ? event.clipboardData : event.dataTransfer;
    const isFile = transfer?.types.includes("Files");
    const inField = target(event).matches("input[type=text]:not([name=paste]), textarea");
    if (event.type === "dragover") {
      if (isFile) event.preventDefault();
    } else if (event.type === "drop" ? isFile : !inField && transfer?.getData("text/plain").includes("\n")) {
      loadFrom(transfer, event, session);
    }
  };
}
