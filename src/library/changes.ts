// Changes to live documents that need no new copy. They act on whatever copy is live.
import type { HeaderChanges, StoredDocument } from "../core/document.ts";
import type { ReportKey } from "../core/identifiers.ts";
import type { Env } from "../env.ts";
import { chooseBest } from "./best-document.ts";
import { openDatabase } from "./databases.ts";
import { findDocument } from "./documents.ts";
import { claimOriginals, requireOriginals } from "./originals.ts";
import { purge } from "./purge.ts";

const LIVE_DOCUMENT = "state = 'live' AND id = ?1";
const RETIRE = "UPDATE documents SET state = 'retired', is_best = 0";

/** Retires these live documents, and before them any upload that files one anew, which would bring it back. */
function retire(catalog: D1Database, condition: string, ...values: string[]): D1PreparedStatement[] {
  return [
    `${RETIRE} WHERE state <> 'live' AND id IN (SELECT id FROM documents WHERE ${condition})`,
    `${RETIRE} WHERE ${condition}`,
  ].map((sql) => catalog.prepare(sql).bind(...values));
}

/** Sets the given fields of a document's header. `force` also makes it its period's best. */
export async function changeDocument(
  env: Env,
  id: string,
  { publishedOn, force, ...details }: HeaderChanges & { force?: boolean },
): Promise<StoredDocument | undefined> {
  const found = await findDocument(env, id);
  if (!found) return undefined;
  await requireOriginals(env, details.originals);
  const catalog = await openDatabase(env);
  await catalog.batch([
    catalog
      .prepare(
        `UPDATE documents SET details = json_patch(details, ?2), published_on = coalesce(?3, published_on),
           forced = forced OR ?4 IS NOT NULL, loaded_at = coalesce(?4, loaded_at) WHERE ${LIVE_DOCUMENT}`,
      )
      .bind(id, JSON.stringify(details), publishedOn ?? null, force ? Date.now() : null),
    claimOriginals(catalog, `SELECT copy FROM documents WHERE ${LIVE_DOCUMENT}`, id),
    ...chooseBest(catalog, found.document),
  ]);
  return (await findDocument(env, id))?.document;
}

/** Removes one document, and says whether there was one. Its period falls to the next best. */
export async function removeDocument(env: Env, id: string): Promise<boolean> {
  const found = await findDocument(env, id);
  if (!found) return false;
  const catalog = await openDatabase(env);
  await catalog.batch([...retire(catalog, LIVE_DOCUMENT, id), ...chooseBest(catalog, found.document)]);
  await purge(env);
  return true;
}

/** Removes every edition of a period. A transition report beside an annual one covers other months, and stays. */
export async function removePeriod(env: Env, key: ReportKey): Promise<boolean> {
  const catalog = await openDatabase(env);
  const editions = `state = 'live' AND market = ? AND stock_code = ? AND report_type = ?
    AND (is_best OR details ->> 'edition' IS NOT 'transition')`;
  const [, retired] = await catalog.batch([
    ...retire(catalog, editions, key.market, key.stockCode, key.reportType),
    ...chooseBest(catalog, key),
  ]);
  await purge(env);
  return (retired?.meta.changes ?? 0) > 0;
}
