// Run before packing, so that an installed package never has to build, or to write inside itself.
import { workerBundle } from "./server/bundle.ts";

await workerBundle();
