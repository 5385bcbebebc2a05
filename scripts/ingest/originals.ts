import { openAsBlob } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, extname } from "node:path";
import type { Original } from "../../src/core/document.ts";
import { hashFiles } from "./hash.ts";

type ReadFile = Pick<Original, "contentType" | "pageCount">;

/** For a file that is not read again, as when a stored document only gains its original. */
const TYPE_BY_EXTENSION: Record<string, string> = { ".pdf": "application/pdf", ".txt": "text/plain" };

/** The entries of a header's `originals` for these files, with what reading them found. `sourceHash` is of them all. */
export function describeOriginals(paths: string[], sourceHash: string, read: ReadFile[] = []): Promise<Original[]> {
  return Promise.all(
    paths.map(async (path, at) => ({
      hash: paths.length === 1 ? sourceHash : await hashFiles([path]),
      name: basename(path),
      size: (await stat(path)).size,
      contentType: TYPE_BY_EXTENSION[extname(path).toLowerCase()] ?? "text/html",
      ...read[at],
    })),
  );
}

/** A file is read from disk a part at a time, as it is sent. */
export const openOriginals = (paths: string[]): Promise<Blob[]> => Promise.all(paths.map((path) => openAsBlob(path)));
