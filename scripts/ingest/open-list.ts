import { readFile, stat } from "node:fs/promises";
import { refuse } from "../../src/core/refusal.ts";
import type { ListFile } from "../../src/sources/lists/sheets.ts";

const MAX_LIST_BYTES = 50 * 1024 * 1024;

/** Reads a list of companies or reports from the disk. */
export async function openList(path: string, encoding?: string): Promise<ListFile> {
  const info = await stat(path).catch(() => undefined);
  if (!info?.isFile()) refuse(`There is no file at ${path}.`, "Check the path.");
  if (info.size > MAX_LIST_BYTES) refuse(`${path} is over 50 MB, the limit for a list.`, "Split it into several.");
  return { name: path, bytes: await readFile(path), encoding };
}
