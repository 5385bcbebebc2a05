import { parseDocumentName, type StoredDocument } from "../../src/core/document.ts";
import { type CompanyKey, parseMarket, possibleCompanies } from "../../src/core/identifiers.ts";
import { quote, refuse } from "../../src/core/refusal.ts";

export function companyName({ market, stockCode }: CompanyKey): string {
  return `${market}:${stockCode}`;
}

type Named = CompanyKey & Partial<Pick<StoredDocument, "id" | "isBest" | "reportType" | "kind" | "edition">>;

/** "US:AAPL 2024a4" for a period's best document, and "US:AAPL doc_…" for any other that has been stored. */
export function reportName({ id, isBest, reportType, kind, ...company }: Named): string {
  return `${companyName(company)} ${(isBest === false ? id : reportType) ?? kind}`;
}

/** A filter for a market (`HK`), a company (`HK:700`) or a code in any market (`700`). */
export function parseSelector(text: string): (key: CompanyKey) => boolean {
  const [first = "", code] = text.split(":");
  const market = parseMarket(first);
  if (market && code === undefined) return (key) => key.market === market;
  const names = (market ? possibleCompanies(code ?? "", market) : possibleCompanies(text)).map(companyName);
  if (names.length === 0) refuse(`${quote(text)} is not a market or a company.`, "Write it as US:AAPL or HK:00700.");
  return (key) => names.includes(companyName(key));
}

/** One company's documents: those with the given ids or periods, or all. Anything not loaded is refused. */
export function selectReports<Entry extends Named>(loaded: Entry[], company: string, names: string[]): Entry[] {
  if (parseMarket(company)) refuse(`${quote(company)} is a market.`, "Name one company, as in US:AAPL.");
  const documents = loaded.filter(parseSelector(company));
  const [whose, other] = new Set(documents.map(companyName));
  if (!whose) refuse(`No report of ${quote(company)} is loaded.`, "Run `folio list` to see what is.");
  if (other) refuse(`${quote(company)} could be ${whose} or ${other}.`, "Give the one you mean, with its market.");
  if (names.length === 0) return documents;

  const periods = [...new Set(documents.flatMap(({ reportType }) => reportType ?? []))];
  const chosen = names.flatMap((text) => {
    const name = parseDocumentName(text);
    const named = documents.filter((document) => name && (document.id === name || isEditionOf(document, name)));
    if (named.length > 0) return named;
    return refuse(
      `${whose} has no report ${quote(text)}.`,
      `It has: ${periods.join(", ") || "only the ids that `folio list` shows"}.`,
    );
  });
  return [...new Set(chosen)];
}

/** A transition report beside an annual one covers other months, and goes by its id alone. */
function isEditionOf({ reportType, edition, isBest }: Named, period: string): boolean {
  return reportType === period && (isBest || edition !== "transition");
}
