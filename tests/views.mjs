import { describe } from "../dist/node.js";

const refusal = await describe("view=none").catch((error) => error.message);

/** The ids of all the views. */
export const VIEWS = refusal.split("Allowed: ")[1].split(", ");
