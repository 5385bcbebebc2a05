/** Moves stored objects out of a server and into another, with their links, signatures and data ids intact. */
import { z } from "zod";
import { sha256 } from "../../core/digest.ts";
import { quote, refuse } from "../../core/refusal.ts";
import type { Env } from "../../env.ts";
import { chartKey, dataKey, UUID, VIEWERS_PREFIX, viewerKey } from "./ids.ts";
import { expiryOf, requireKnownFormat } from "./metadata.ts";

const MAX_OBJECTS = 50;
const BATCH_BYTES = 8 * 1024 * 1024;
const HASH = "[0-9a-f]{64}";
const KEY = new RegExp(`^(${[chartKey(UUID), dataKey(UUID), viewerKey(HASH)].join("|").replaceAll(".", "\\.")})$`);
const EXPORT_AGAIN = "Send the objects exactly as an export gave them, or export again.";

const archivedObject = z.object({
  key: z.string().regex(KEY, "not the key of a chart, of chart data or of a viewer"),
  metadata: z
    .object({ createdAt: z.iso.datetime().optional(), expiresAt: z.iso.datetime().optional() })
    .catchall(z.string()),
  text: z.string(),
});
const batch = z.object({ objects: z.array(archivedObject).max(MAX_OBJECTS) });

type ArchivedObject = z.infer<typeof archivedObject>;

export interface ExportedBatch {
  objects: ArchivedObject[];
  /** Where the next batch starts; absent after the last. */
  after?: string;
}

export async function exportObjects(env: Env, startAfter: string | undefined): Promise<ExportedBatch> {
  const listing = await env.CHARTS.list({ startAfter, limit: MAX_OBJECTS });
  let bytes = 0;
  const taken = listing.objects.filter(({ size }, index) => {
    bytes += size;
    return index === 0 || bytes <= BATCH_BYTES;
  });
  const objects = await Promise.all(
    taken.map(async ({ key }): Promise<ArchivedObject[]> => {
      const object = KEY.test(key) && (await env.CHARTS.get(key));
      if (!object) return [];
      const archived = { key, metadata: object.customMetadata ?? {}, text: await object.text() };
      return expiryOf(archived.metadata, env) > Date.now() ? [archived] : [];
    }),
  );
  const more = listing.truncated || taken.length < listing.objects.length;
  return { objects: objects.flat(), after: more ? taken.at(-1)?.key : undefined };
}

/** Checks the whole batch before it writes any of it. Importing an object twice changes nothing. */
export async function importObjects(env: Env, body: unknown): Promise<number> {
  const { data, error } = batch.safeParse(body);
  if (!data) {
    const [issue] = error.issues;
    refuse(`The batch of chart objects is faulty at '${issue?.path.join(".")}': ${issue?.message}.`, EXPORT_AGAIN);
  }
  for (const { key, metadata, text } of data.objects) {
    requireKnownFormat(metadata);
    if (key.startsWith(VIEWERS_PREFIX) && key !== viewerKey(await sha256(text))) {
      refuse(`The viewer ${quote(key)} is damaged: its content does not match its hash.`, EXPORT_AGAIN);
    }
  }
  await Promise.all(
    data.objects.map(({ key, metadata, text }) =>
      env.CHARTS.put(key, text, { customMetadata: metadata as Record<string, string> }),
    ),
  );
  return data.objects.length;
}
