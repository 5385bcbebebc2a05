import type { CompanyKey } from "../core/identifiers.ts";

/** The live documents of the period that is bound as ?1, ?2 and ?3. */
const EDITIONS =
  "(SELECT * FROM documents WHERE state = 'live' AND market = ?1 AND stock_code = ?2 AND report_type = ?3)";

const WAS_OVERRULED = `EXISTS (SELECT 1 FROM ${EDITIONS} AS other WHERE other.forced AND other.loaded_at > edition.loaded_at)`;

const HAS_LATER_EQUAL = `EXISTS (SELECT 1 FROM ${EDITIONS} AS other WHERE other.edition_rank = edition.edition_rank
  AND other.published_on > edition.published_on AND NOT (edition.forced AND edition.loaded_at > other.loaded_at))`;

/**
 * Points a period at its best document; run it in the batch that changes the period's documents. A forced document
 * beats those loaded before it. Then the better edition wins, then the later date, then the later load.
 */
export function chooseBest(
  catalog: D1Database,
  { market, stockCode, reportType }: CompanyKey & { reportType?: string },
): D1PreparedStatement[] {
  if (!reportType) return [];
  return [
    "UPDATE documents SET is_best = 0 WHERE is_best AND market = ?1 AND stock_code = ?2 AND report_type = ?3",
    `UPDATE documents SET is_best = 1 WHERE copy = (SELECT copy FROM ${EDITIONS} AS edition
       ORDER BY ${WAS_OVERRULED}, edition_rank, ${HAS_LATER_EQUAL}, loaded_at DESC, copy DESC LIMIT 1)`,
  ].map((sql) => catalog.prepare(sql).bind(market, stockCode, reportType));
}
