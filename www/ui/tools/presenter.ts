import type { Session } from "../../state/session.js";
import type { Button, Control } from "../../wasm/lab.js";

const unfolded = (controls: Control[]): Control[] =>
  controls.flatMap((control) => (control.kind === "fold" ? unfolded(control.controls) : [control]));

const keysOf = ({ action }: Button) => (action === "newSeed" ? ["seed"] : action.change.map(([key]) => key));

/** The view's own button that changes just this key, to a value or to its default. */
export function buttonFor(controls: Control[], key: string, toDefault: boolean): Button | undefined {
  const buttons = unfolded(controls).flatMap((control) =>
    control.kind === "buttons" ? control.buttons : [],
  );
  return buttons.find(
    ({ action }) =>
      action !== "newSeed" && action.change.every(([name, value]) => name === key && !value === toDefault),
  );
}

/** Full screen and large type. Where a frame may not take the screen, it fills the frame. */
export class Presenter {
  on = false;
  allControls = false;
  tables = false;

  constructor(
    private readonly host: HTMLElement,
    private readonly session: Session,
  ) {
    host.addEventListener("fullscreenchange", () => host.matches(":fullscreen") || this.set(false));
  }

  set(on: boolean): void {
    if (on === this.on) return;
    this.on = on;
    this.host.toggleAttribute("data-presenting", on);
    if (on) this.host.requestFullscreen?.().catch(() => {});
    else if (this.host.matches(":fullscreen")) void document.exitFullscreen();
    this.session.draw();
    // The button that was pressed is gone, and the clicker's keys must still arrive.
    this.host.shadowRoot
      ?.querySelector<HTMLElement>(on ? ".lab" : ".tools button")
      ?.focus({ preventScroll: true });
  }

  /** The bar stays while it has the focus, which a pointer that leaves must take along. */
  leaveBar = (): void => {
    const root = this.host.shadowRoot;
    if (this.on && root?.querySelector("header:focus-within"))
      root.querySelector<HTMLElement>(".lab")?.focus({ preventScroll: true });
  };

  toggle(what: "allControls" | "tables"): void {
    this[what] = !this[what];
    this.session.redraw();
  }

  /** Those that the lesson's step names. Failing that, the main sliders and any other that has been moved. */
  inUse(controls: Control[]): Control[] {
    if (!this.on || this.allControls) return controls;
    const { stage, touched } = this.session;
    const named = stage.lesson?.uses ? stage.lesson.uses.split(",") : undefined;
    return unfolded(controls).flatMap((control): Control[] => {
      if (control.kind === "buttons") {
        const buttons = control.buttons.filter((each) => keysOf(each).some((key) => named?.includes(key)));
        return buttons.length > 0 ? [{ ...control, buttons }] : [];
      }
      if (!("key" in control)) return [];
      if (control.kind === "counter" && !named) return [control];
      if (named) return named.includes(control.key.toLowerCase()) ? [control] : [];
      const isMain = control.kind === "slider" && !control.compact && controls.includes(control);
      return isMain || (control.kind === "slider" && touched.has(control.key)) ? [control] : [];
    });
  }
}
