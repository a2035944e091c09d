// Makes the wasm trap on demand. A page runs the text of these functions, so they use nothing outside themselves.

/** Call before the wasm loads. Then `nextTrap = "unreachable"` or `"overflow"` springs at its next call out to JavaScript. */
export function layTraps() {
  // (module (func (export "f") unreachable))
  const bytes = Uint8Array.from(atob("AGFzbQEAAAABBAFgAAADAgEABwUBAWYAAAoFAQMAAAs="), (c) => c.charCodeAt(0));
  const overflow = () => 1 + overflow();
  const traps = { unreachable: new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.f, overflow };
  const wired = (imports) => {
    for (const space of Object.values(imports)) {
      for (const [name, original] of Object.entries(space)) {
        space[name] = (...args) => {
          const trap = traps[globalThis.nextTrap];
          globalThis.nextTrap = undefined;
          trap?.();
          return original(...args);
        };
      }
    }
    return imports;
  };
  const { instantiate, Instance } = WebAssembly;
  WebAssembly.instantiate = (module, imports) => instantiate(module, wired(imports));
  WebAssembly.Instance = new Proxy(Instance, {
    construct: (_, [module, imports]) => new Instance(module, wired(imports)),
  });
}

/** Call before any worker starts. Then `panicAfter = n` lets n tasks through, and spoils the next. */
export function spoilTasks(Worker) {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    const [task] = message.argumentList ?? [];
    if (task?.value instanceof Uint8Array && globalThis.panicAfter-- === 0) task.value = Uint8Array.of(255);
    return post.call(this, message, ...rest);
  };
}
