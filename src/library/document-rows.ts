// How a row of `documents` is selected, filtered and turned into a `StoredDocument`.
import { DOCUMENT_ID, type DocumentKind, type StoredDocument } from "../core/document.ts";

/** A row named `document` as one JSON array, which crosses to the Worker faster than its columns do. */
export const DOCUMENT_JSON = `json_array(document.copy, document.id, document.link_key, document.market, document.stock_code,
  document.kind, document.report_type, document.is_best, document.forced, document.loaded_at, document.published_on,
  document.source_hash, document.holder, document.page_count, document.analyser_version, document.glossary_version,
  document.period_end, json(document.statements), json(document.details))`;

// biome-ignore lint/suspicious/noExplicitAny: the array's layout is DOCUMENT_JSON's, just above.
export type DocumentJson = any[];

export function toDocument(values: DocumentJson): StoredDocument {
  const [copy, id, linkKey, market, stockCode, kind, reportType, isBest, forced, loadedAt, publishedOn, ...rest] =
    values;
  const [sourceHash, holder, pageCount, analyserVersion, glossaryVersion, periodEnd, statements, details] = rest;
  return {
    id,
    market,
    stockCode,
    kind,
    reportType: reportType ?? undefined,
    isBest: isBest === 1,
    periodEnd: periodEnd ?? undefined,
    publishedOn: publishedOn ?? undefined,
    ...details,
    sourceHash,
    pageCount,
    statements,
    copy,
    holder,
    linkKey,
    forced: forced === 1,
    loadedAt,
    analyserVersion,
    glossaryVersion,
  };
}

/** Which documents a call is about. Every condition that is given must hold. */
export interface DocumentFilter {
  /** Report types, each meaning its period's best document, and document ids. */
  names?: string[];
  /** Every document of this period, or the one with this id. Unlike `names`, it is no error when there is none. */
  periodOrId?: string;
  /** Only the best document of each period. */
  bestOnly?: boolean;
  /** Every document that has a period, superseded or not. */
  withPeriod?: boolean;
  /** Leaves out the summaries and editions that a better document supersedes. */
  withoutSuperseded?: boolean;
  /** Only a company's latest annual report, or what stands in for one when it has none. */
  latestAnnual?: boolean;
  kinds?: DocumentKind[];
  /** ISO dates, inclusive. */
  publishedFrom?: string;
  publishedTo?: string;
}

/** An earnings release or a transition report says things that the period's best document does not. */
const IS_SUPERSEDED = `NOT document.is_best AND document.report_type IS NOT NULL
  AND document.kind IN ('periodic_report', 'summary') AND document.details ->> 'edition' IS NOT 'transition'`;

/** The SQL condition on `document` for a filter that is bound, as JSON, to `parameter`. */
export function filterSql(filter: DocumentFilter, parameter: string): string {
  const listed = (field: string): string => `(SELECT value FROM json_each(${parameter}, '$.${field}'))`;
  const isNamedPeriod = `document.is_best AND document.report_type IN ${listed("names")}`;
  const namesAnId = filter.names?.some((name) => DOCUMENT_ID.test(name));
  const conditions = [
    // This keeps the parameter in the statement when no other condition uses it.
    `${parameter} IS NOT NULL`,
    filter.names && (namesAnId ? `(${isNamedPeriod} OR document.id IN ${listed("names")})` : isNamedPeriod),
    filter.periodOrId && `${parameter} ->> 'periodOrId' IN (document.report_type, document.id)`,
    filter.bestOnly && "document.is_best AND document.report_type IS NOT NULL",
    filter.latestAnnual && `document.copy = (${LATEST_ANNUAL})`,
    filter.withPeriod && "document.report_type IS NOT NULL",
    filter.withoutSuperseded && `NOT (${IS_SUPERSEDED})`,
    filter.kinds?.length && `document.kind IN ${listed("kinds")}`,
    filter.publishedFrom && `document.published_on >= ${parameter} ->> 'publishedFrom'`,
    filter.publishedTo && `document.published_on <= ${parameter} ->> 'publishedTo'`,
  ];
  return conditions.filter(Boolean).join(" AND ");
}

/** Joins the live documents of `company` and of its issuer's other share classes. */
export const DOCUMENTS_OF_COMPANY = `documents AS document ON document.state = 'live' AND document.market = company.market
  AND document.stock_code IN (
    SELECT company.stock_code UNION ALL SELECT stock_code FROM companies WHERE issuer_id = company.issuer_id AND +market = company.market)`;

export const HAS_DOCUMENTS = `EXISTS (SELECT 1 FROM (SELECT 1) CROSS JOIN ${DOCUMENTS_OF_COMPANY})`;

const LATEST_ANNUAL = `SELECT document.copy FROM (SELECT 1) CROSS JOIN ${DOCUMENTS_OF_COMPANY}
  WHERE document.is_best AND document.report_type LIKE '%a4'
  ORDER BY document.kind = 'periodic_report' DESC, document.report_type DESC LIMIT 1`;
