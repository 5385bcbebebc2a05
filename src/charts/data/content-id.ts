import { toHex } from "../../core/digest.ts";
import type { Env } from "../../env.ts";
import { timeToLive } from "../storage/metadata.ts";
import { sign } from "../storage/signature.ts";

/** An export leaves it behind. Ids are looked up and never recomputed, so they open on a server with another secret. */
const SECRET_KEY = "secrets/data-ids";
const ID_DIGITS = 24;

/** Only a memo of what storage holds, which spares all calls but an isolate's first a round trip. */
const secretsByBucket = new WeakMap<R2Bucket, string>();

async function readSecret(bucket: R2Bucket): Promise<string | undefined> {
  return (await bucket.get(SECRET_KEY))?.text();
}

/** If two requests each make a secret, the worst that follows is a second copy of some data. */
async function createSecret(bucket: R2Bucket): Promise<string> {
  const secret = toHex(crypto.getRandomValues(new Uint8Array(32)));
  try {
    await bucket.put(SECRET_KEY, secret);
    return secret;
  } catch (error) {
    // R2 refuses writes that race for one key.
    const winner = await readSecret(bucket);
    if (!winner) throw error;
    return winner;
  }
}

/**
 * The same text gets the same data id, which nobody can work out without the store's secret. The link settings count
 * as content: after they change, saving again must not alter the signature or shorten the life of an earlier link.
 */
export async function contentId(env: Env, text: string): Promise<string> {
  const bucket = env.CHARTS;
  const secret = secretsByBucket.get(bucket) ?? (await readSecret(bucket)) ?? (await createSecret(bucket));
  secretsByBucket.set(bucket, secret);
  const settings = JSON.stringify([env.LINK_SECRET || "", timeToLive(env) ?? 0]);
  return `d_${sign(secret, settings + text).slice(0, ID_DIGITS)}`;
}
