import { cp, rm } from "node:fs/promises";
import { workerBundle } from "../../scripts/server/built.ts";

/** Tests run the bundle that would be deployed; it also loads far faster than its thousand modules one by one. */
export default async function build() {
  const bundle = workerBundle();
  await rm("dist/test-worker", { recursive: true, force: true });
  await cp(bundle, "dist/test-worker", { recursive: true });
}
