import { z } from "zod";
import type { Filing } from "./source.ts";

const column = z.array(z.string());

/** Position i of each array belongs to one filing. */
export const filingColumnsSchema = z.object({
  accessionNumber: column,
  form: column,
  filingDate: z.array(z.iso.date()),
  reportDate: column,
  primaryDocument: column,
});
export type FilingColumns = z.infer<typeof filingColumnsSchema>;

export interface EdgarFiling extends Omit<Filing, "url" | "download"> {
  accession: string;
  form: string;
  document: string;
}

/** Amendments end in `/A` and are left out: most hold only the part that changed. */
const ANNUAL_FORMS = /^(10-K|10-K405|20-F|40-F)$/;
const QUARTERS = ["q1", "q1", "h2", "q3", "q3"];

/** Months since year 0. A 52-week year may close in the first week of the month after its own. */
function monthOf(date: string): number {
  return Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7)) - (Number(date.slice(8)) <= 7 ? 2 : 1);
}

function estimatePeriod(form: string, periodEnd: string, yearEnd: string): Pick<Filing, "reportType" | "certainty"> {
  const month = monthOf(periodEnd);
  const monthsLeft = ANNUAL_FORMS.test(form) ? 0 : (((monthOf(yearEnd) - month) % 12) + 12) % 12;
  const period = ANNUAL_FORMS.test(form) ? "a4" : QUARTERS[Math.round((12 - monthsLeft) / 3)];
  const closing = month + monthsLeft;
  // A year that closes in January or February goes by either calendar year, as the issuer likes.
  const isUnsure = closing % 12 < 2 || (period !== "a4" && monthsLeft === 0);
  return { reportType: `${Math.floor(closing / 12)}${period}`, certainty: isUnsure ? "unsure" : "likely" };
}

/** The original annual and quarterly reports among an issuer's filings. `fiscalYearEnd` is `MMDD`. */
export function periodicFilings(pages: FilingColumns[], fiscalYearEnd: string | null | undefined): EdgarFiling[] {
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
    return { ...row, ...estimatePeriod(row.form, row.periodEnd, yearEnd) };
  });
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

/**
 * The files that continue the primary document: exhibit 13 of a 10-K, the exhibits that a 40-F is a cover for, and
 * the further files of a report tagged as one (`_d2.htm`).
 */
export function continuations({ form, document }: EdgarFiling, documents: FiledDocument[]): string[] {
  const names = documents.flatMap(({ name, type }) => {
    const exhibit =
      /^EX-(\d+)/.exec(type ?? "")?.[1] ?? (type ? undefined : /ex(?:hibit|v)?[-_]?(13|99)/i.exec(name)?.[1]);
    const wanted = form === "40-F" ? ["1", "2", "3", "99"] : form.startsWith("10-K") ? ["13"] : [];
    const continues = /_d\d+\.htm$/.test(name) || wanted.includes(exhibit ?? "");
    return continues && name !== document && /\.(html?|txt)$/i.test(name) ? name : [];
  });
  return [...new Set(names)];
}
