import { createApi } from "./api.js";
import { runtime } from "./node-runtime.js";
import type { Api } from "./types.js";

export type * from "./types.js";

const api = createApi(runtime);
export const analyse: Api["analyse"] = api.analyse;
export const describe: Api["describe"] = api.describe;
export const evaluate: Api["evaluate"] = api.evaluate;
export const figure: Api["figure"] = api.figure;
export const readTable: Api["readTable"] = api.readTable;
export const simulate: Api["simulate"] = api.simulate;
