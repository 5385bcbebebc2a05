// From the codes or names that a caller gives to companies, their documents and their figures.
import type { Env } from "../env.ts";
import { type CatalogRow, type CompanyDocuments, catalogStatement, companiesOfRows, keysOf } from "./catalog.ts";
import { COMPANIES_BY_KEY, keysJson } from "./companies.ts";
import { openDatabase } from "./databases.ts";
import { DOCUMENTS_OF_COMPANY, type DocumentFilter } from "./document-rows.ts";
import {
  COPY_FIGURES_COLUMNS,
  type CopyFiguresRow,
  type DocumentFigures,
  figuresByCopy,
  metricsJson,
  readFigures,
} from "./figures.ts";
import { type CompanyRequest, LookupError } from "./lookup-error.ts";

const WITH_PERIOD: DocumentFilter = { withPeriod: true };

/**
 * Each request's company with its documents that have a period, or why there is none, and these metrics of every such
 * document by copy. Codes cost one round trip between them.
 */
export async function findCompaniesFigures(
  env: Env,
  requests: CompanyRequest[],
  metrics: string[],
): Promise<{ outcomes: (CompanyDocuments | LookupError)[]; figures: Map<number, DocumentFigures> }> {
  const catalog = await openDatabase(env);
  const keys = requests.flatMap(keysOf);
  const [companies, ofCodes] = (await catalog.batch([
    catalogStatement(catalog, keys, WITH_PERIOD),
    catalog
      .prepare(
        `SELECT ${COPY_FIGURES_COLUMNS} FROM ${COMPANIES_BY_KEY} CROSS JOIN ${DOCUMENTS_OF_COMPANY}
         WHERE document.report_type IS NOT NULL`,
      )
      .bind(keysJson(keys), metricsJson(metrics)),
  ])) as [D1Result<CatalogRow>, D1Result<CopyFiguresRow>];
  const outcomes = await companiesOfRows(env, requests, companies.results, WITH_PERIOD);
  const figures = figuresByCopy(ofCodes.results);
  const ofNames = outcomes
    .flatMap((outcome) => (outcome instanceof LookupError ? [] : outcome.documents))
    .filter(({ copy }) => !figures.has(copy));
  if (ofNames.length === 0) return { outcomes, figures };
  return { outcomes, figures: new Map([...figures, ...(await readFigures(env, ofNames, metrics))]) };
}
