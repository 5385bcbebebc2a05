/** Keeps data sets in R2. One object answers both to its data id and to the link of its data page. */
import { sha256 } from "../../core/digest.ts";
import { storeLimitOf } from "../../core/store-limits.ts";
import type { Env } from "../../env.ts";
import { upgraded } from "../format-1.ts";
import type { Chart, Dataset } from "../model.ts";
import { dataNotesOf } from "../notes.ts";
import { readPage } from "../page/stored-page.ts";
import { chartKey, dataKey, uuidOf } from "../storage/ids.ts";
import { expiryOf, type Metadata, newMetadata, requireKnownFormat } from "../storage/metadata.ts";
import { sign, signatureOpens } from "../storage/signature.ts";
import { contentId } from "./content-id.ts";

export interface SavedData {
  dataId: string;
  /** The data page. It does not reveal the data id. */
  url: string;
  /** ISO 8601. */
  expiresAt?: string;
}

export interface StoredData {
  data: Dataset;
  /** The chart that holds the data, if one does. */
  chart?: Chart;
  metadata: Metadata;
  /** In milliseconds; infinite for data that is kept. */
  expiry: number;
}

const RECENT_MS = 60_000;
const MAX_RECENT_WRITES = 1000;
/** Only a memo of when storage confirmed each key. It spares a repeated call, such as a table's next rows, its write. */
const recentWrites = new WeakMap<R2Bucket, Map<string, number>>();

/** Saving the same data again gives the same id and link, and renews their expiry. */
export async function saveData({ env, origin }: { env: Env; origin: string }, data: Dataset): Promise<SavedData> {
  const text = JSON.stringify(data);
  const dataId = await contentId(env, text);
  const uuid = await uuidOf(dataId);
  const metadata = newMetadata(env);
  const signature = env.LINK_SECRET && sign(env.LINK_SECRET, dataId);
  if (signature) metadata.signatureHash = await sha256(signature);

  const { expiresAt } = await write(env, dataKey(uuid), text, metadata);
  return { dataId, url: `${origin}/data/${uuid}.html${signature ? `?sig=${signature}` : ""}`, expiresAt };
}

/** For a tool whose answer is of use without its data id: a full store costs the id and link, and gives a warning. */
export async function saveDataIfRoom(
  context: { env: Env; origin: string },
  data: Dataset,
): Promise<Partial<SavedData> & { warnings: string[] }> {
  try {
    return { ...(await saveData(context, data)), warnings: [] };
  } catch (error) {
    const limit = storeLimitOf(error);
    if (!limit) throw error;
    return { warnings: [`${limit.error} So these numbers were not saved, and have no data_id. ${limit.suggestion}`] };
  }
}

/**
 * Returns the metadata that stands. The write is awaited, since the caller's next call may use the id at once.
 * R2 takes one write a second for a key, so it may refuse a repeat of what it already holds.
 */
async function write(env: Env, key: string, text: string, metadata: Metadata): Promise<Metadata> {
  const recent = recentWrites.get(env.CHARTS) ?? new Map<string, number>();
  recentWrites.set(env.CHARTS, recent);
  const needsNoRenewal = !metadata.expiresAt && Date.now() - (recent.get(key) ?? 0) < RECENT_MS;
  if (needsNoRenewal) return metadata;
  try {
    await env.CHARTS.put(key, text, { customMetadata: { ...metadata } });
    if (recent.size >= MAX_RECENT_WRITES) recent.clear();
    recent.set(key, Date.now());
    return metadata;
  } catch (error) {
    const earlier = (await env.CHARTS.head(key))?.customMetadata;
    if (!earlier || expiryOf(earlier, env) <= Date.now()) throw error;
    return earlier;
  }
}

/** A chart's data is kept only inside its page. */
async function read(env: Env, uuid: string, isChart: boolean): Promise<StoredData | undefined> {
  const object = await env.CHARTS.get(isChart ? chartKey(uuid) : dataKey(uuid));
  if (!object) return undefined;
  const text = await object.text();
  const metadata: Metadata = object.customMetadata ?? {};
  requireKnownFormat(metadata);
  const chart = isChart ? readPage(text) : undefined;
  return { data: chart?.data ?? upgraded(JSON.parse(text)), chart, metadata, expiry: expiryOf(metadata, env) };
}

/** The data behind a well-formed data id, even if it has expired. */
export async function findData(env: Env, dataId: string): Promise<StoredData | undefined> {
  return read(env, await uuidOf(dataId), dataId.startsWith("c"));
}

/** The one way from a data page's link to its data, so that no download gets round the signature or the expiry. */
export async function openData(
  env: Env,
  uuid: string,
  signature: string | undefined,
): Promise<StoredData | "missing" | "unsigned" | "expired"> {
  const stored = (await read(env, uuid, false)) ?? (await read(env, uuid, true));
  if (!stored) return "missing";
  if (!(await signatureOpens(stored.metadata, signature))) return "unsigned";
  if (stored.expiry <= Date.now()) return "expired";
  // A chart's downloads also say how it read its data, such as which of a waterfall's values it took for totals.
  return stored.chart ? { ...stored, data: { ...stored.data, notes: dataNotesOf(stored.chart) } } : stored;
}
