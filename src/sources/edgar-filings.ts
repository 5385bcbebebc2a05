import { z } from "zod";
import type { DocumentKind } from "../core/document.ts";
import type { Filing } from "./source.ts";

const column = z.array(z.string());

/** Position i of each array belongs to one filing. */
export const filingColumnsSchema = z.object({
  accessionNumber: column,
  form: column,
  filingDate: z.array(z.iso.date()),
  reportDate: column,
  primaryDocument: column,
  /** An 8-K's items, such as `2.02,9.01`. */
  items: column.optional(),
});
export type FilingColumns = z.infer<typeof filingColumnsSchema>;

export interface EdgarFiling extends Omit<Filing, "url" | "download"> {
  accession: string;
  form: string;
  document: string;
}

type EstimatedPeriod = Required<Pick<Filing, "reportType" | "certainty">>;

/** Amendments end in `/A` and are left out: most hold only the part that changed. */
const ANNUAL_FORMS = /^(10-K|10-KT|10-K405|20-F|40-F)$/;
const CURRENT_FORMS = /^[68]-K(\/A)?$/;
/** Proxy statements and the registration statements of a first offering. */
const OTHER_FORMS = /^(DEF 14A|[SF]-1)$/;
/** The 8-K item "Results of Operations and Financial Condition", whose exhibit 99 is the earnings release. */
const RESULTS_ITEM = "2.02";
/** By the number of quarters since the year's start. A first or last one that drifts counts as its neighbour. */
const QUARTERS = ["q1", "q1", "h2", "q3", "q3"];

/** Months since year 0. A 52-week year may close in the first week of the month after its own. */
function monthOf(date: string): number {
  return Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7)) - (Number(date.slice(8)) <= 7 ? 2 : 1);
}

function estimatePeriod(form: string, periodEnd: string, yearEnd: string): EstimatedPeriod {
  const month = monthOf(periodEnd);
  const monthsLeft = ANNUAL_FORMS.test(form) ? 0 : (((monthOf(yearEnd) - month) % 12) + 12) % 12;
  const period = ANNUAL_FORMS.test(form) ? "a4" : QUARTERS[Math.round((12 - monthsLeft) / 3)];
  const closing = month + monthsLeft;
  // A year that closes in January or February goes by either calendar year, as the issuer likes.
  const isUnsure = closing % 12 < 2 || (period !== "a4" && monthsLeft === 0);
  return { reportType: `${Math.floor(closing / 12)}${period}`, certainty: isUnsure ? "unsure" : "likely" };
}

/** The original annual and quarterly reports among an issuer's filings. `fiscalYearEnd` is `MMDD`. */
export function periodicFilings(
  pages: FilingColumns[],
  fiscalYearEnd: string | null | undefined,
): (EdgarFiling & EstimatedPeriod)[] {
  const rows = pages.flatMap((page) =>
    page.form.flatMap((form, index) => {
      const periodEnd = page.reportDate[index];
      const document = page.primaryDocument[index];
      if (!(form === "10-Q" || ANNUAL_FORMS.test(form)) || !periodEnd || !document) return [];
      const publishedOn = page.filingDate[index] ?? periodEnd;
      return { form, periodEnd, document, publishedOn, accession: page.accessionNumber[index] ?? "" };
    }),
  );
  const yearEnds = rows.flatMap(({ form, periodEnd }) => (ANNUAL_FORMS.test(form) ? periodEnd : [])).sort();
  const stated = (fiscalYearEnd || "1231").replace(/^(\d\d)/, "2000-$1-");
  return rows.map((row) => {
    // The annual report before a quarter knows the year end of that time, which may have moved since.
    const yearEnd = yearEnds.findLast((date) => date < row.periodEnd) ?? yearEnds[0] ?? stated;
    const edition = row.form === "10-KT" ? "transition" : undefined;
    return { ...row, kind: "periodic_report", edition, ...estimatePeriod(row.form, row.periodEnd, yearEnd) };
  });
}

function kindsOfForm(form: string, items: string): DocumentKind[] {
  if (!CURRENT_FORMS.test(form)) return OTHER_FORMS.test(form) ? ["other"] : [];
  return items.split(",").includes(RESULTS_ITEM) ? ["current_report", "earnings_release"] : ["current_report"];
}

/** The filings of the other kinds. An 8-K that reports results is listed twice: as itself, and as its release. */
export function otherFilings(pages: FilingColumns[]): EdgarFiling[] {
  return pages.flatMap((page) =>
    page.form.flatMap((form, index) => {
      const [document, publishedOn, accession] = [page.primaryDocument, page.filingDate, page.accessionNumber].map(
        (values) => values[index],
      );
      if (!document || !publishedOn || !accession) return [];
      return kindsOfForm(form, page.items?.[index] ?? "").map((kind) => ({
        kind,
        form,
        document,
        publishedOn,
        accession,
      }));
    }),
  );
}

export interface FiledDocument {
  name: string;
  type?: string;
}

/** The files of a filing's `-index-headers.html`, in filing order. */
export function documentsInHeaders(html: string): FiledDocument[] {
  const text = html.replaceAll("&lt;", "<").replaceAll("&gt;", ">");
  const entries = text.matchAll(/<TYPE>([^\s<]+)\s*(?:<SEQUENCE>\d+\s*)?<FILENAME>([^\s<]+)/g);
  return [...entries].map(([, type, name = ""]) => ({ type, name }));
}

/** 13 for the type `EX-13.1`. A folder's plain listing gives no types, so there it is read from `acme-ex13.htm`. */
function exhibitNumber({ name, type }: FiledDocument): number | undefined {
  const digits = type ? /^EX-(\d+)/.exec(type)?.[1] : /ex(?:hibit|v)?[-_]?(13|99)/i.exec(name)?.[1];
  return digits ? Number(digits) : undefined;
}

/** Exhibits from 100 on are XBRL data. */
const FIRST_DATA_EXHIBIT = 100;
/** `acme-10k_d2.htm` */
const LATER_PART = /_d\d+\.htm$/;
const TEXT_FILE = /\.(html?|txt)$/i;

function belongsTo({ kind, form }: EdgarFiling, exhibit: number): boolean {
  if (kind === "earnings_release") return exhibit === 99;
  if (kind === "current_report") return exhibit < FIRST_DATA_EXHIBIT;
  // A 40-F is only a cover for these, and a 10-K may leave its statements to exhibit 13.
  return form === "40-F" ? [1, 2, 3, 99].includes(exhibit) : form.startsWith("10-K") && exhibit === 13;
}

/**
 * The files to read other than the primary document: the exhibits that belong to this kind of filing, and the later
 * parts of a long report (`_d2.htm`). An earnings release consists of these alone.
 */
export function furtherFiles(filing: EdgarFiling, documents: FiledDocument[]): string[] {
  const names = documents.flatMap((file) => {
    const exhibit = exhibitNumber(file);
    const isWanted = LATER_PART.test(file.name) || (exhibit !== undefined && belongsTo(filing, exhibit));
    return isWanted && file.name !== filing.document && TEXT_FILE.test(file.name) ? file.name : [];
  });
  return [...new Set(names)];
}
