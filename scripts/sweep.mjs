// Every case of the long tests, of which `npm test` takes a slice.
import { setUp } from "./setup.mjs";
import { run } from "./shell.mjs";

setUp();
process.env.FULL_SWEEP = "1";
run("cargo", [
  "test",
  "--test",
  "core",
  "--",
  "--nocapture",
  "sweep::",
  "tilted_limits",
  "outliers::",
  "expansion::",
]);
run("cargo", ["test", "--test", "views"]);
