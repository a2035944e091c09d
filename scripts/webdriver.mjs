// For the browsers that speak only classic WebDriver: the little of Playwright's interface that their tests use.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";

const KEYS = { ArrowRight: "\uE014", PageDown: "\uE00F", Escape: "\uE00C" };
const START_SECONDS = 60;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a driver. Its browser has one page at a time. */
export async function launchDriver([program, ...args], capabilities) {
  const port = await freePort();
  const driver = spawn(program, [...args, `--port=${port}`], { detached: true, stdio: "ignore" });
  // The whole group: the driver, its browser and any display. Ctrl-C does not reach it.
  const close = () => {
    process.off("exit", close);
    process.kill(-driver.pid);
  };
  process.on("exit", close);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

  async function send(method, path, body) {
    const request = { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  for (let tries = 0; !(await send("GET", "/status").catch(() => false)); tries++) {
    if (tries === 10 * START_SECONDS) {
      close();
      throw new Error(`${program} did not start`);
    }
    await setTimeout(100);
  }

  async function newPage() {
    const alwaysMatch = { ...capabilities, timeouts: { script: 120_000 } };
    const { sessionId } = await send("POST", "/session", { capabilities: { alwaysMatch } });
    const session = (method, path, body) => send(method, `/session/${sessionId}${path}`, body);
    await session("POST", "/window/rect", { width: 1280, height: 800 });
    return pageOf(session);
  }
  return { newPage, close };
}

function pageOf(session) {
  const act = (type, ...actions) => session("POST", "/actions", { actions: [{ type, id: type, actions }] });
  const to = (x, y) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
  const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
  const stroke = (value) => ["keyDown", "keyUp"].map((type) => ({ type, value }));
  return {
    goto: (url) => session("POST", "/url", { url }),
    evaluate: (code, argument = null) =>
      session("POST", "/execute/sync", { script: `return (${code})(arguments[0])`, args: [argument] }),
    screenshot: async () => Buffer.from(await session("GET", "/screenshot"), "base64"),
    close: () => session("DELETE", ""),
    keyboard: { press: (key) => act("key", ...stroke(KEYS[key] ?? key)) },
    mouse: {
      move: (x, y) => act("pointer", to(x, y)),
      down: () => act("pointer", down),
      up: () => act("pointer", up),
      click: (x, y) => act("pointer", to(x, y), down, up),
    },
  };
}
