// The ways in which a store runs out. Trying again does not help with any of them, so each has its own advice.
import type { Fault } from "./refusal.ts";

export const DISK_FULL: Fault = {
  error: "The disk that holds the server's store is full.",
  suggestion: "The operator must free some space on it. Reports can still be read and removed.",
};

/** Neither SQLite nor D1 gives a Worker an error code, so their messages are matched. */
const LIMITS: [RegExp, Fault][] = [
  [/database or disk is full|SQLITE_FULL|no space left on device/i, DISK_FULL],
  [
    /exceeded maximum DB size/i,
    {
      error: "A database of the library is full.",
      suggestion:
        "The operator must remove reports, or deploy with more --databases. On Cloudflare's free plan, also set DATABASE_CAPACITY_MB=450.",
    },
  ],
  [
    /D1's maximum account storage limit/i,
    {
      error: "The Cloudflare account's D1 storage is full.",
      suggestion: "The operator must remove reports, or have Cloudflare raise the account's limit.",
    },
  ],
  [
    // "Your account has exceeded D1's free tier daily row write limit."
    /D1's free tier daily row (read|write) limit/i,
    {
      error: "The server has used its full daily D1 quota on Cloudflare's free plan.",
      suggestion: "Try again after midnight UTC, or ask the operator to move to the Workers Paid plan.",
    },
  ],
];

/** Which limit an error from D1, R2 or the disk reports, if any. */
export function storeLimitOf(error: unknown): Fault | undefined {
  const message = String(error);
  return LIMITS.find(([pattern]) => pattern.test(message))?.[1];
}
