import { createHmac } from "node:crypto";
import { sha256 } from "../../core/digest.ts";
import type { Metadata } from "./metadata.ts";

const SIGNATURE_BYTES = 16;

/** Signs the data id, which no link reveals, so that even a leaked secret forges no link. */
export function sign(secret: string, dataId: string): string {
  return createHmac("sha256", secret)
    .update(dataId)
    .digest("hex")
    .slice(0, 2 * SIGNATURE_BYTES);
}

/**
 * Checks against the hash kept with the chart and not against today's secret, so a link outlives a change of secret
 * and a move to another server. Comparing hashes also means that the time taken says nothing about the signature.
 */
export async function signatureOpens({ signatureHash }: Metadata, signature: string | undefined): Promise<boolean> {
  return !signatureHash || signatureHash === (await sha256(signature ?? ""));
}
