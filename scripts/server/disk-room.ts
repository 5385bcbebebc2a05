// The local D1 needs free space even to open a database, to read it or to delete from it. So loading stops before the
// disk is full, and a store holds a reserve file, which it gives up when something else has filled the disk.
import { randomBytes } from "node:crypto";
import { existsSync, statfsSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Enough to open a store and to remove a long report from it. */
export const RESERVE_BYTES = 8 * 1024 * 1024;

export function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

/** Gives up the reserve on a full disk, and takes it again once there is room to spare. */
export function adjustReserve(dataDir: string): void {
  const path = join(dataDir, "reserve.bin");
  const [free, isHeld] = [freeBytes(dataDir), existsSync(path)];
  if (isHeld && free < RESERVE_BYTES) unlinkSync(path);
  // Random, because a file system that compresses would keep zeros in no space at all.
  if (!isHeld && free > 3 * RESERVE_BYTES) writeFileSync(path, randomBytes(RESERVE_BYTES));
}

/** Whether a request may go on to the Worker. Only one that adds to the library is ever held back. */
export function makeRoomFor(dataDir: string, { method = "", path = "", bytes = 0 }): boolean {
  if (!existsSync(dataDir)) return true;
  const addsToLibrary = path.startsWith("/api/") && (method === "POST" || method === "PUT");
  if (addsToLibrary && freeBytes(dataDir) - bytes < RESERVE_BYTES) return false;
  adjustReserve(dataDir);
  return true;
}
