import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { runtime } from "../engine/node-runtime.js";
import { Lab } from "../wasm/lab.js";

const USUAL_PORT = 8080;
const FILES = new Map([
  ["/", ["index.html", "text/html"]],
  ["/index.html", ["index.html", "text/html"]],
  ["/concentration-lab.js", ["concentration-lab.js", "text/javascript"]],
]);

const respond: RequestListener = async (request, response) => {
  const [name, type] = FILES.get(request.url?.split("?")[0] ?? "") ?? [];
  const body = name && (await readFile(new URL(name, import.meta.url)).catch(() => undefined));
  if (body) response.writeHead(200, { "content-type": `${type}; charset=utf-8` }).end(body);
  else response.writeHead(404).end("Not found");
};

/** Serves the application until interrupted. Returns the line that says where. */
export async function serve(port: string | undefined, scenario: Record<string, string>): Promise<string> {
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65535)) {
    throw new Error(`port=${port}: must be a whole number from 0 to 65535`);
  }
  await runtime();
  const lab = new Lab();
  lab.change(Object.keys(scenario), Object.values(scenario));
  const link = lab.link();
  if (link === undefined)
    throw new Error("these data are too long for a link; drop the file on the page instead");

  const server = createServer(respond);
  const listen = (number: number) => once(server.listen(number, "127.0.0.1"), "listening");
  await (port === undefined ? listen(USUAL_PORT).catch(() => listen(0)) : listen(Number(port)));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/${link ? `#${link}` : ""}`;
  if (process.stdout.isTTY) openInBrowser(url);
  return `Concentration Lab is at ${url} (Ctrl-C stops it)`;
}

function openInBrowser(url: string): void {
  const opener = { darwin: "open", win32: "explorer" }[process.platform as string] ?? "xdg-open";
  // With no desktop, the printed address is enough.
  spawn(opener, [url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}
