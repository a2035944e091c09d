import { html, nothing } from "lit";
import type { Session } from "../state/session.js";
import type { Control, Page } from "../wasm/lab.js";
import { button } from "./preview.js";

const target = (event: Event) => event.target as HTMLInputElement;

/** Where a table is chosen or pasted. `checksum` is that of the data in force. */
export function tableChooser({ checksum }: Extract<Control, { kind: "table" }>, session: Session) {
  const { table } = session;
  const { sheet, busy, isInForce, isOpen } = table;
  if (typeof checksum !== "number" && !busy && !isOpen) return nothing;

  const chooseFile = (event: Event) => {
    const file = target(event).files?.[0];
    if (file) void table.load(file);
    // So that the same file can be chosen again once it is mended.
    target(event).value = "";
  };
  const paste = (event: ClipboardEvent) => loadFrom(event.clipboardData, event, session);
  const summary = isInForce && !isOpen ? sheet?.column?.summary : undefined;
  return html`<div class="stack table-chooser">
    <div class="buttons">
      <label class="file">Choose a file<input type="file" name="data" tabindex="0" @change=${chooseFile} /></label>
      <input type="text" name="paste" placeholder="or paste, or drop" aria-label="Paste a table" @paste=${paste} />
    </div>
    <p class="caption" aria-live="polite">
      ${busy && !isOpen ? "Reading…" : (summary ?? "A CSV file or copied cells. They stay in this browser.")}
    </p>
    ${sheet && !isOpen ? button("Show the table", () => table.setOpen(true)) : nothing}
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
