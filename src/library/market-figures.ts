// Reads a few metrics of a whole market at once, as bare amounts without their places.
// Each column comes as one JSON list, which crosses to the Worker many times faster than rows do.
import type { DocumentKind } from "../core/document.ts";
import type { Market } from "../core/identifiers.ts";
import { isLineMetric } from "../core/metrics/index.ts";
import { ANALYSER_VERSION } from "../core/versions.ts";
import type { Env } from "../env.ts";
import { openDatabase } from "./databases.ts";
import { MarketAmounts } from "./market-amounts.ts";

/** Lists with one item a company, in the order of their codes. */
export interface LoadedCompanies {
  stockCodes: string[];
  issuerIds: (string | null)[];
  /** These two are empty unless they were asked for. */
  industries: (string | null)[];
  regions: (string | null)[];
}

/** The best documents of one period. The first two lists have one item a document. */
export interface BestDocuments {
  reportType: string;
  copies: number[];
  stockCodes: string[];
  /** The few that are not periodic reports, and the few that an earlier analyser read. */
  otherKinds: Map<number, DocumentKind>;
  staleCopies: Set<number>;
}

export interface MarketRequest {
  market: Market;
  reportTypes: string[];
  metrics: string[];
  /** Absent: every company. */
  stockCodes?: string[];
}

export interface MarketFigures {
  documents: BestDocuments[];
  /** By metric. Some may be of copies that are not among `documents`. */
  amounts: Map<string, MarketAmounts>;
}

const VALUES_PER_ROW_METRIC = 7;

type JsonRow = { name: string; json: string | null };

function toBestDocuments({ name, json }: JsonRow): BestDocuments {
  const [copies, stockCodes, otherKinds, staleCopies] = JSON.parse(json as string);
  return { reportType: name, copies, stockCodes, otherKinds: new Map(otherKinds), staleCopies: new Set(staleCopies) };
}

function figureStatements(catalog: D1Database, request: MarketRequest): D1PreparedStatement[] {
  const { market, reportTypes, metrics, stockCodes } = request;
  const ofCompanies = stockCodes ? "stock_code IN (SELECT value FROM json_each(?3))" : "?3 IS NULL";
  const bestDocuments = `documents INDEXED BY screened_documents
    WHERE is_best AND market = ?1 AND report_type = period.value AND ${ofCompanies}`;
  const values = [market, JSON.stringify(reportTypes), stockCodes ? JSON.stringify(stockCodes) : null];
  const documents = `SELECT period.value AS name, (
      SELECT json_array(json_group_array(copy), json_group_array(stock_code),
        json_group_array(json_array(copy, kind)) FILTER (WHERE kind <> 'periodic_report'),
        json_group_array(copy) FILTER (WHERE analyser_version < ${ANALYSER_VERSION})) FROM ${bestDocuments}
    ) AS json FROM json_each(?2) AS period`;

  // A whole market's rows of one metric and period are one range of the table's key.
  const isWanted = `figures.market = ?1 AND figures.report_type = period.value AND figures.metric = wanted.value AND amounts <> ''
    ${stockCodes ? `AND figures.copy IN (SELECT copy FROM ${bestDocuments})` : ""}`;
  // JSON has no line break of its own.
  const joined = "group_concat(figures.copy || ',' || amounts, char(10))";
  const periodsAndMetrics = "json_each(?2) AS period CROSS JOIN json_each(?4) AS wanted";
  // One standard line of 10,000 companies fills less than half of D1's 2 MB a value.
  const lines = `SELECT wanted.value AS name, (SELECT ${joined} FROM figures WHERE ${isWanted}) AS json FROM ${periodsAndMetrics}`;
  // A statement row carries its label and heading, so its values are split, at the price of a sort.
  const rows = `SELECT wanted.value AS name, ${joined} AS json FROM ${periodsAndMetrics} CROSS JOIN figures ON ${isWanted}
    GROUP BY period.value, wanted.value, figures.copy % ${VALUES_PER_ROW_METRIC}`;
  return [
    catalog.prepare(documents).bind(...values),
    catalog.prepare(lines).bind(...values, JSON.stringify(metrics.filter(isLineMetric))),
    catalog.prepare(rows).bind(...values, JSON.stringify(metrics.filter((metric) => !isLineMetric(metric)))),
  ];
}

function toMarketFigures([documents, ...figures]: D1Result<JsonRow>[]): MarketFigures {
  const joined = new Map<string, string[]>();
  for (const { name, json } of figures.flatMap(({ results }) => results)) {
    if (json) joined.set(name, [...(joined.get(name) ?? []), json]);
  }
  const amounts = new Map([...joined].map(([metric, texts]) => [metric, new MarketAmounts(metric, texts)]));
  return { documents: (documents?.results ?? []).map(toBestDocuments), amounts };
}

export async function readMarketFigures(env: Env, request: MarketRequest): Promise<MarketFigures> {
  const catalog = await openDatabase(env);
  return toMarketFigures(await catalog.batch<JsonRow>(figureStatements(catalog, request)));
}

/** The same, and in the same round trip every company of the market that has a document of any period. */
export async function readMarket(
  env: Env,
  request: MarketRequest,
  withProfiles: boolean,
): Promise<MarketFigures & { companies: LoadedCompanies }> {
  const catalog = await openDatabase(env);
  const { market, stockCodes } = request;
  const companies = catalog
    .prepare(
      `SELECT json_array(json_group_array(stock_code), json_group_array(issuer_id)
         ${withProfiles ? ", json_group_array(industry), json_group_array(region)" : ""}) AS json
       FROM companies AS company
       WHERE market = ?1 AND ${stockCodes ? "stock_code IN (SELECT value FROM json_each(?2))" : "?2 IS NULL"}
         AND EXISTS (SELECT 1 FROM documents WHERE state = 'live' AND market = ?1 AND stock_code = company.stock_code)`,
    )
    .bind(market, stockCodes ? JSON.stringify(stockCodes) : null);
  const [loaded, ...figures] = await catalog.batch<JsonRow>([companies, ...figureStatements(catalog, request)]);
  const [codes, issuerIds, industries = [], regions = []] = JSON.parse(loaded?.results[0]?.json as string);
  return { companies: { stockCodes: codes, issuerIds, industries, regions }, ...toMarketFigures(figures) };
}
