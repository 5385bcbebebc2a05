import schemaSql from "../../schema.sql";
import { type DocumentKind, type Edition, editionRank } from "../core/document.ts";
import { type Format, splitStatements } from "./format.ts";

const SCHEMA = splitStatements(schemaSql);

/**
 * Format 1 kept a report's header, outline and figures in one row of `reports`. Renaming that table makes a Worker
 * of the earlier release fail, where it would otherwise answer from the rows that are not yet moved.
 */
const FROM_FORMAT_1 = [
  "ALTER TABLE reports RENAME TO format_1_reports",
  "ALTER TABLE companies ADD COLUMN industry TEXT",
  "ALTER TABLE companies ADD COLUMN region TEXT",
  "ALTER TABLE companies ADD COLUMN seen_on TEXT",
  "ALTER TABLE pages ADD COLUMN tables TEXT NOT NULL DEFAULT '[]'",
  "ALTER TABLE pages ADD COLUMN table_start INTEGER",
  // This creates the new tables. When there is a format 3, their format 2 definitions must be written out here.
  ...SCHEMA,
  "INSERT INTO sqlite_sequence (name, seq) SELECT 'documents', seq FROM sqlite_sequence WHERE name = 'format_1_reports'",
];

/** About 20,000 rows are written in a round, far below what D1 does in the 30 seconds that it allows. */
const REPORTS_PER_ROUND = 1000;
const NEXT_REPORTS = `(SELECT * FROM format_1_reports ORDER BY id LIMIT ${REPORTS_PER_ROUND}) AS report`;

const rankOf = (kind: DocumentKind, edition: Edition): number => editionRank({ kind, edition });

/** A report keeps its number as its copy's, so its pages and index rows stay where they are. */
const MOVE_REPORTS = [
  `INSERT INTO documents (copy, state, id, link_key, market, stock_code, kind, report_type, is_best, edition_rank, forced,
     loaded_at, published_on, source_hash, holder, page_count, analyser_version, glossary_version, started_at, period_end,
     details, statements, chapters, metrics)
   SELECT id, iif(state = 'live', 'live', 'retired'), 'doc_' || lower(hex(randomblob(6))), lower(hex(randomblob(16))),
     market, stock_code, iif(header ->> 'edition' = 'partial', 'summary', 'periodic_report'), report_type, state = 'live',
     CASE header ->> 'edition'
       WHEN 'full' THEN ${rankOf("periodic_report", "full")}
       WHEN 'amendment' THEN ${rankOf("periodic_report", "amendment")}
       ELSE ${rankOf("summary", "partial")} END,
     forced, started_at, header ->> 'publishedOn', header ->> 'sourceHash', holder, page_count, 1, 1, started_at,
     analysis ->> 'periodEnd', json_remove(header, '$.market', '$.stockCode', '$.reportType', '$.publishedOn', '$.sourceHash'),
     analysis -> '$.outline.statements', analysis -> '$.outline.chapters',
     (SELECT json_group_array(DISTINCT value ->> 'metric') FROM (
        SELECT value FROM json_each(report.analysis, '$.figures') UNION ALL SELECT value FROM json_each(report.analysis, '$.missing')))
   FROM ${NEXT_REPORTS}`,
  `INSERT INTO figures (market, report_type, metric, copy, amounts, printed)
   SELECT market, report_type, figure.value ->> 'metric' AS metric, report.id,
     group_concat(printf('%s,%s,%s', figure.value -> 'currency', figure.value -> 'period', figure.value -> 'value')),
     json_group_array(json_remove(figure.value, '$.metric'))
   FROM ${NEXT_REPORTS}, json_each(report.analysis, '$.figures') AS figure GROUP BY report.id, metric`,
  `INSERT INTO figures (market, report_type, metric, copy, amounts, printed, missing)
   SELECT market, report_type, gap.value ->> 'metric', report.id, '', '[]', json_remove(gap.value, '$.metric')
   FROM ${NEXT_REPORTS}, json_each(report.analysis, '$.missing') AS gap WHERE true
   ON CONFLICT DO UPDATE SET missing = excluded.missing`,
  `DELETE FROM format_1_reports WHERE id IN (SELECT id FROM ${NEXT_REPORTS})`,
];

/** A change to schema.sql raises the version that it inserts, and adds its migration here. */
export const FORMAT: Format = {
  schema: SCHEMA,
  migrations: [FROM_FORMAT_1],
  backlog: { table: "format_1_reports", moveSome: MOVE_REPORTS },
};
