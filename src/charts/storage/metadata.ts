import { refuse } from "../../core/refusal.ts";
import type { Env } from "../../env.ts";
import { readSetting } from "../../settings.ts";

/** The version of what is stored. Raise it only for a change that an earlier release would misread. */
export const FORMAT = 1;

const DAY_MS = 86_400_000;

/** An object's R2 custom metadata, which a listing gives without the body. Times are ISO 8601. */
export interface Metadata {
  format?: string;
  createdAt?: string;
  expiresAt?: string;
  /** Charts: the content hash of the viewer that draws it. */
  viewer?: string;
  /** Charts with a signed link: the SHA-256 of the signature. */
  signatureHash?: string;
}

/** `CHART_TTL_DAYS` in milliseconds, or undefined when charts are kept. */
export function timeToLive(env: Env): number | undefined {
  const days = readSetting(env, "CHART_TTL_DAYS");
  return days && Math.ceil(days * DAY_MS);
}

export function newMetadata(env: Env): Metadata {
  const now = Date.now();
  const ttl = timeToLive(env);
  return {
    format: String(FORMAT),
    createdAt: new Date(now).toISOString(),
    ...(ttl && { expiresAt: new Date(now + ttl).toISOString() }),
  };
}

/** An object keeps the date that its caller was told; one stored without a date follows today's setting. */
export function expiryOf({ createdAt, expiresAt }: Metadata, env: Env): number {
  if (expiresAt) return Date.parse(expiresAt);
  const ttl = timeToLive(env);
  return ttl && createdAt ? Date.parse(createdAt) + ttl : Number.POSITIVE_INFINITY;
}

export function requireKnownFormat({ format }: Metadata): void {
  if (Number(format) > FORMAT) {
    refuse(
      `This was stored by a newer release of Folio, in chart format ${format}; this release reads up to ${FORMAT}.`,
      "The operator must upgrade the server.",
    );
  }
}
