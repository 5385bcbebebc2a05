import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { refuse } from "../../src/core/refusal.ts";

/** SHA-256 of a report's files, one after another. */
export async function hashFiles(paths: string[]): Promise<string> {
  const hash = createHash("sha256");
  try {
    for (const path of paths) for await (const chunk of createReadStream(path)) hash.update(chunk);
  } catch (error) {
    refuse(`The file cannot be opened: ${(error as Error).message}.`, "Check the path and its permissions.");
  }
  return hash.digest("hex");
}
