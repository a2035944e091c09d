// Rewrites tests/snapshots from a fresh build.
import { runNode } from "./shell.mjs";

runNode("scripts/build.mjs");
process.env.REWRITE_SNAPSHOTS = "1";
runNode("--test", "tests/node/snapshots.test.mjs");
