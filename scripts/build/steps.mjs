import { staticFiles, viewers } from "../build-viewer.mjs";
import { command } from "./command.mjs";
import { reader } from "./reader.mjs";
import { runtimeOptions, worker } from "./worker.mjs";

/** In the order in which they run: the Worker imports the viewers, and its options name the static files. */
export const STEPS = [command, staticFiles, viewers, reader, worker, runtimeOptions];
