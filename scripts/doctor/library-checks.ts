// What a server's own status says of its bindings, its format and its room.
import type { ServerStatus } from "../../src/core/status.ts";
import { freeBytes, RESERVE_BYTES } from "../server/disk-room.ts";
import { type Finding, failed, note, ok } from "./finding.ts";

const NEARLY_FULL = 0.9;
const LOW_DISK_BYTES = 500e6;

const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6).toLocaleString("en")} MB`;

export function checkBindings({ databases, unboundDatabases, hasReaderFiles }: ServerStatus): Finding {
  if (unboundDatabases.length > 0) {
    const text = `${unboundDatabases.join(" and ")} holds reports, but is not bound.`;
    return failed(text, "Run `folio deploy`, which binds every database that the deployment has had.");
  }
  if (!hasReaderFiles) return failed("The reader's static files are missing.", "Run `folio deploy` to upload them.");
  return ok(`${databases.map(({ name }) => name).join(", ")}, the bucket and the static files answer.`);
}

export function checkLoading({ hasQueue, loadsFrom, hasSecContact }: ServerStatus): Finding {
  if (loadsFrom.length === 0) return ok("The server downloads no reports itself.");
  if (!hasQueue)
    return failed("LOAD_ON_REQUEST or WATCHLIST is set, but no queue is bound.", "Run `folio deploy --loading`.");
  if (loadsFrom.includes("US") && !hasSecContact) {
    const remedy = 'Give the server the setting SEC_CONTACT="Your Name you@example.com".';
    return failed("The server is set to load US reports, but the SEC will refuse it.", remedy);
  }
  return ok(`The server loads reports from ${loadsFrom.join(", ")}.`);
}

export function checkFormat({ format, documents, staleDocuments }: ServerStatus): Finding {
  if (staleDocuments === 0) return ok(`Store format ${format}. Documents: ${documents}, none stale.`);
  return note(
    `Store format ${format}. Documents: ${documents}, of which ${staleDocuments} were analysed by an earlier release.`,
    "Run `folio reanalyse` on this library for all their tables and metrics.",
  );
}

/** A load goes to the emptiest database, so there is room while any has some. */
export function checkRoom({ databases, capacityMb }: ServerStatus): Finding {
  const capacity = capacityMb * 1e6;
  const total = capacity * databases.length;
  const left = databases.reduce((sum, { bytes }) => sum + Math.max(0, capacity - bytes), 0);
  const text = `${megabytes(left)} of ${megabytes(total)} are left, by DATABASE_CAPACITY_MB.`;
  const remedy = `Remove reports, or give --databases ${databases.length + 1} to \`folio deploy\` or \`folio serve\`.`;
  if (left === 0) return failed("Every database is full.", remedy);
  return left < total * (1 - NEARLY_FULL) ? note(text, remedy) : ok(text);
}

export function checkDisk(dataDir: string): Finding {
  const free = freeBytes(dataDir);
  const remedy = "Free some space on it, or move the store's folder to another disk.";
  if (free < RESERVE_BYTES) return failed(`The disk that holds ${dataDir} is full.`, remedy);
  const text = `${megabytes(free)} are free for ${dataDir}.`;
  return free < LOW_DISK_BYTES ? note(text, remedy) : ok(text);
}
