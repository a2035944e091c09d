// A trap in the wasm fails the call that met it, and no other.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { analyse, describe, evaluate } from "concentration-lab";
import { root } from "../../scripts/shell.mjs";
import { layTraps, spoilTasks } from "../traps.mjs";

layTraps();
spoilTasks(Worker);

const LONG = { dist: "beta(2,5)", stat: "u-gini", n: 60, reps: 3e5, method: "plain" };
const expected = await analyse(LONG);
const TRAPPED = /^the calculation ran out of memory or met a fault/;

/** Starts a call, and waits until it is part of the way through. */
async function underWay() {
  let result;
  await new Promise((onProgress) => {
    result = analyse(LONG, { onProgress, workers: 1 });
  });
  return { result };
}

for (const [kind, cause] of [
  ["unreachable", /unreachable/],
  ["overflow", /call stack/],
]) {
  test(`${kind} on the main thread spares a call that is under way`, async () => {
    const { result } = await underWay();
    globalThis.nextTrap = kind;
    await assert.rejects(describe({ n: 0 }), ({ message }) => TRAPPED.test(message) && cause.test(message));
    assert.deepEqual(await result, expected);
  });
}

test("after many traps the engine still answers, and still refuses in its own words", async () => {
  for (let i = 0; i < 300; i++) {
    globalThis.nextTrap = "unreachable";
    await assert.rejects(evaluate("no such statistic", [1]), { message: TRAPPED });
  }
  assert.equal(await evaluate("median", [5, -1, 2]), 2);
  await assert.rejects(analyse({ n: 0 }), { message: /^n=0: / });
});

test("each panic in a worker fails one of the two calls that share it, with its message", async () => {
  for (const nth of [5, 8]) {
    globalThis.panicAfter = nth;
    const outcomes = await Promise.allSettled([1, 1].map((workers) => analyse(LONG, { workers })));
    const [kept, failed] = outcomes.sort((a, b) => a.status.localeCompare(b.status));
    assert.deepEqual(kept.value, expected);
    assert.match(failed.reason.message, TRAPPED);
    assert.match(failed.reason.message, /panicked at/);
  }
});

test("running out of memory fails that call alone", () => {
  const program = `import { evaluate } from "concentration-lab";
    console.log(await evaluate("mean", new Float64Array(1e6)).catch((error) => error.message));
    console.log(await evaluate("mean", [1, 2]));`;
  const flags = ["--wasm-max-mem-pages=300", "--input-type=module", "--eval", program];
  const [first, second] = execFileSync(process.execPath, flags, { cwd: root, encoding: "utf8" }).split("\n");
  assert.match(first, TRAPPED);
  assert.equal(second, "1.5");
});
