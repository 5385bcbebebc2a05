import type { Env } from "../../env.ts";
import { chartKey } from "./ids.ts";
import { expiryOf, type Metadata, requireKnownFormat } from "./metadata.ts";
import { signatureOpens } from "./signature.ts";

/** Why a link does not open. */
export type Closed = "missing" | "unsigned" | "expired";

export interface OpenChart {
  /** Reads the stored page. A picture that is already drawn, or a cached page, needs no reading. */
  page(): Promise<string>;
  etag: string;
  metadata: Metadata;
  /** In milliseconds; infinite for a chart that is kept. */
  expiry: number;
}

/** The one way from a link to a stored chart, so that no form of it gets round the signature or the expiry. */
export async function openChart(env: Env, uuid: string, signature: string | undefined): Promise<OpenChart | Closed> {
  const object = await env.CHARTS.head(chartKey(uuid));
  if (!object) return "missing";
  const metadata: Metadata = object.customMetadata ?? {};
  requireKnownFormat(metadata);
  if (!(await signatureOpens(metadata, signature))) return "unsigned";
  const expiry = expiryOf(metadata, env);
  if (expiry <= Date.now()) return "expired";
  const page = async (): Promise<string> => {
    const stored = await env.CHARTS.get(object.key);
    if (!stored) throw new Error("The chart was deleted while it was being served.");
    return stored.text();
  };
  return { page, etag: object.etag, metadata, expiry };
}
