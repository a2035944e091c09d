import { expose } from "comlink";
import { runner } from "./runner.js";

expose(runner);
