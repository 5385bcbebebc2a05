// What the progress line says of a document beyond its name: what could not be read, and what a replacement loses.
import { differenceInDays } from "date-fns/differenceInDays";
import type { Company } from "../../src/core/company.ts";
import type { DocumentHeader, StoredDocument } from "../../src/core/document.ts";
import { isLineMetric } from "../../src/core/metrics/index.ts";
import { reportName } from "../library/selection.ts";
import type { ReadyDocument } from "./readers/reader-process.ts";
import { count } from "./tally.ts";

/** More than a 52-week year drifts, and less than a quarter. */
const MAX_DAYS_APART = 45;
/** Two printings of one report differ in length by less than this. */
const MIN_SHARE_OF_PAGES = 0.9;
const MAX_NAMED = 8;

/** "US:AAPL 2024a4", with its kind when it is not a regular report. A dry run has no stored document. */
export function describeDocument(header: DocumentHeader, stored: StoredDocument | undefined): string {
  const name = reportName({ ...header, ...stored });
  if (header.edition === "transition") return `${name}, transition report`;
  return header.kind === "periodic_report" || name.endsWith(header.kind) ? name : `${name}, ${header.kind}`;
}

function namedFew(items: string[]): string {
  return (
    items.slice(0, MAX_NAMED).join(", ") + (items.length > MAX_NAMED ? ` and ${items.length - MAX_NAMED} more` : "")
  );
}

/** "2-5, 9" for pages 2, 3, 4, 5 and 9. */
function pageRanges(pages: number[]): string {
  const starts = pages.filter((page, at) => pages[at - 1] !== page - 1);
  const ends = pages.filter((page, at) => pages[at + 1] !== page + 1);
  return namedFew(starts.map((start, at) => (start === ends[at] ? `${start}` : `${start}-${ends[at]}`)));
}

export function unreadableNote({ unreadablePages = [] }: DocumentHeader): string[] {
  if (unreadablePages.length === 0) return [];
  const pages = `${unreadablePages.length === 1 ? "page" : "pages"} ${pageRanges(unreadablePages)}`;
  return [`WARNING: ${pages} could not be read (a scan or an unmapped font), and will not be searched without OCR`];
}

/** A document that ties two codes to one issuer joins their series, which the user should know of. */
export function sameCompanyNote(companies: Company[]): string[] {
  return companies.length > 1 ? [`${companies.map(({ stockCode }) => stockCode).join(" and ")} are one company`] : [];
}

export function endsApart(a: string | undefined, b: string | undefined): boolean {
  return a !== undefined && b !== undefined && Math.abs(differenceInDays(a, b)) > MAX_DAYS_APART;
}

export function replacementNotes(earlier: StoredDocument, earlierMetrics: string[], next: ReadyDocument): string[] {
  const losses = lossesOf(earlier, earlierMetrics, next);
  // Nobody would remove a full report to get its summary back.
  const isUpgrade = earlier.kind !== "periodic_report" && next.header.kind === "periodic_report";
  const warning = `WARNING: this one ${losses.join(", and ")}${isUpgrade ? "" : ". Remove it to go back"}`;
  return [`the earlier document is kept as ${earlier.id}`, ...(losses.length > 0 ? [warning] : [])];
}

/** What a period's name no longer leads to, now that it stands for the new document and not the earlier one. */
function lossesOf(earlier: StoredDocument, earlierMetrics: string[], next: ReadyDocument): string[] {
  const { header, analysis, pageCount } = next;
  // A transition report covers other months, so the year's own report takes nothing from it.
  if (earlier.edition === "transition" && header.edition !== "transition") return [];
  const readable = (pages: number, { unreadablePages = [] }: Pick<DocumentHeader, "unreadablePages">): number =>
    pages - unreadablePages.length;
  const [pagesBefore, pagesNow] = [readable(earlier.pageCount, earlier), readable(pageCount, header)];
  const statements = earlier.statements.filter(
    ({ kind }) => !analysis.outline.statements.some((own) => own.kind === kind),
  );
  // Rows are left out, since two editions often word the same row differently.
  const metrics = [...new Set(earlierMetrics)].filter(
    (name) => isLineMetric(name) && !analysis.figures.some(({ metric }) => metric === name),
  );
  const periodEnd = header.periodEnd ?? analysis.periodEnd;
  const losses = [
    pagesNow < MIN_SHARE_OF_PAGES * pagesBefore &&
      `has ${count(pagesNow, "readable page")} where that has ${pagesBefore}`,
    statements.length > 0 && `lacks its ${statements.map(({ kind }) => kind.replaceAll("_", " ")).join(", ")}`,
    metrics.length > 0 && `lacks its figures for ${namedFew(metrics)}`,
    endsApart(periodEnd, earlier.periodEnd) && `ends on ${periodEnd} where that ends on ${earlier.periodEnd}`,
    earlier.sourceUrl && !header.sourceUrl && "lacks its source URL",
  ];
  return losses.flatMap((loss) => loss || []);
}
