// After a trap (a panic, a stack overflow, no more memory) the wasm's memory cannot be trusted.
// The instance is replaced, and whoever had an object in the old one makes it again.
import { __wbg_reset_state, Lab } from "../wasm/lab.js";

export class Trap extends Error {
  constructor(cause: Error) {
    super(`the calculation ran out of memory or met a fault in Concentration Lab (${cause.message})`, {
      cause,
    });
  }
}

/** How often this thread's instance has been replaced. */
export let restarts = 0;

const listeners = new Set<() => void>();

/** The listener runs once the code that met the trap has unwound. */
export const onRestart = (listener: () => void): void => void listeners.add(listener);

/** Rust refuses bad input with a plain `Error`. Any other kind has torn through it. */
const isTrap = (error: unknown): error is Error => error instanceof Error && error.constructor !== Error;

/** Makes a call into the wasm. If that traps, replaces the instance and throws a `Trap`. */
export function guarded<T>(call: () => T, onTrap?: (trap: Trap) => void): T {
  try {
    return call();
  } catch (error) {
    if (!isTrap(error)) throw error;
    __wbg_reset_state();
    restarts++;
    for (const listener of listeners) queueMicrotask(listener);
    const trap = new Trap(error);
    onTrap?.(trap);
    throw trap;
  }
}

/** The object with each of its methods `guarded`. */
export function guardedObject<T extends object>(object: T, onTrap?: (trap: Trap) => void): T {
  return new Proxy(object, {
    get(_, name) {
      const member = Reflect.get(object, name);
      if (typeof member !== "function") return member;
      return (...args: unknown[]) => guarded(() => member.apply(object, args), onTrap);
    },
  });
}

/** Keeps a `Lab` in the present instance. */
export class LabKeeper {
  #lab: Lab | undefined;
  #madeAt = restarts;

  /** `prepare` is given each new lab. `onTrap` hears of the traps that this keeper's labs cause. */
  constructor(
    private readonly prepare: (lab: Lab) => void,
    private readonly onTrap?: (trap: Trap) => void,
  ) {}

  get lab(): Lab {
    if (this.#lab && this.#madeAt === restarts) return this.#lab;
    const lab = guarded(() => guardedObject(new Lab(), this.onTrap), this.onTrap);
    [this.#lab, this.#madeAt] = [lab, restarts];
    this.prepare(lab);
    return lab;
  }

  free(): void {
    if (this.#madeAt === restarts) this.#lab?.free();
  }
}
