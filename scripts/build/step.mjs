// The build is plain JavaScript, because it is what makes the TypeScript runnable.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const packageRoot = fileURLToPath(new URL("../..", import.meta.url));

/** package.json stands in for the libraries, whose versions it pins. */
const COMMON_INPUTS = ["package.json", "scripts/build/step.mjs"];

export const inPackage = (path) => join(packageRoot, path);
export const sha256 = (content) => createHash("sha256").update(content).digest("hex");

const read = (path) => (existsSync(inPackage(path)) ? readFileSync(inPackage(path)) : undefined);
export const fingerprint = (paths) => sha256(paths.map((path) => sha256(read(path) ?? "missing")).join());
const stampPath = (step) => `dist/stamps/${step.name}.json`;

/** Leaves an unchanged file alone, so that watchers stay quiet, and never shows a reader half a file. */
export function write(path, content) {
  if (read(path)?.equals(Buffer.from(content))) return;
  const draft = inPackage(`dist/draft-${process.pid}`);
  mkdirSync(dirname(inPackage(path)), { recursive: true });
  writeFileSync(draft, content);
  renameSync(draft, inPackage(path));
}

/** Our own files among those that esbuild read. */
export function sourcesOf(metafile) {
  return Object.keys(metafile.inputs).filter((path) => !path.includes("node_modules") && existsSync(inPackage(path)));
}

/** Whether a step's outputs exist, and were made from its inputs as they are now. */
export function isCurrent(step) {
  const stamp = JSON.parse(read(stampPath(step)) ?? "null");
  if (!stamp?.outputs.every((path) => existsSync(inPackage(path)))) return false;
  return stamp.fingerprint === fingerprint(stamp.inputs);
}

/**
 * Runs a step unless it is current. A step is `{name, build}`, where `build()` writes under dist/ and returns the
 * paths of the `inputs` that it read and the `outputs` that it wrote.
 */
export async function update(step) {
  if (isCurrent(step)) return;
  const started = Date.now();
  const built = await step.build();
  const inputs = [...COMMON_INPUTS, ...built.inputs];
  const changedAt = (path) => statSync(inPackage(path), { throwIfNoEntry: false })?.mtimeMs;
  // The build may have missed an edit that was saved while it ran, so the next run builds again.
  const wasEdited = inputs.some((path) => changedAt(path) > started + 1 && changedAt(path) <= Date.now());
  const stamp = { inputs, outputs: built.outputs, fingerprint: wasEdited ? "" : fingerprint(inputs) };
  write(stampPath(step), JSON.stringify(stamp));
}
