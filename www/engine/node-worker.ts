import { parentPort } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { runner } from "./runner.js";

if (parentPort) expose(runner, nodeEndpoint(parentPort));
