/** Words for entries that mean nothing, and the next step for each kind of gap. */
import type { StoredDocument } from "../../../core/document.ts";
import type { Figure } from "../../../core/figure.ts";
import type { Market } from "../../../core/identifiers.ts";
import { type Fault, quote } from "../../../core/refusal.ts";
import type { Env } from "../../../env.ts";
import { type Entry, keywordsNeeded, meaningOf, unknownRows } from "../../../figures/entries.ts";
import type { FormulaError } from "../../../figures/formula/tokens.ts";
import { nearestNames } from "../../../figures/nearest.ts";
import type { Gap, GapCause } from "../../../figures/reading.ts";
import { isProvisional, type Report } from "../../../figures/reports.ts";
import type { Subject } from "../../../figures/subjects.ts";
import type { RowTerm } from "../../../figures/terms.ts";
import { readFigures } from "../../../library/figures.ts";
import { canLoad, howToLoad } from "../../explain-lookup.ts";

/** Every row of a report is read to find the nearest labels, so that is done for only so many. */
const MAX_REPORTS_SEARCHED = 20;

const MAX_KEYWORDS = 30;

const OTHER_TABLES = "getFinancialTable reads the notes and every other table.";

const HALF_YEARLY =
  "No quarterly report of this company is loaded, and it may report only half-yearly: set 'basis' to reported for its half-years, or to ttm.";

const NEXT_STEPS: Partial<Record<GapCause, string>> = {
  stale: "The server's operator gets the rest of its lines and rows with `folio reanalyse`.",
  ambiguous: "Ask for one of them, written as it is here, or read them all with getFinancialTable.",
};

export function formulaFault(parameter: string, index: number, text: string, error: FormulaError): Fault {
  return {
    error: `Parameter '${parameter}' has ${quote(text)} at index ${index}, which cannot be read at position ${error.position}: ${error.message}.`,
    suggestion: `Example: ${error.example}`,
  };
}

function nearestWords(nearest: string[]): string {
  return nearest.length > 0 ? `Nearest: ${nearest.join(", ")}. ${OTHER_TABLES}` : OTHER_TABLES;
}

export const asReason = ({ error, suggestion }: Fault): string => `${error} ${suggestion}`;

/** The faults that show without any report: entries that are neither a plain label nor a sound formula. */
export function syntaxFaults(entries: Entry[]): Fault[] {
  return entries.flatMap(({ text, error, isPlainLabel }, index) =>
    error && !isPlainLabel ? formulaFault("metrics", index, text, error) : [],
  );
}

export function keywordFaults(entries: Entry[]): Fault[] {
  const { length } = keywordsNeeded(entries);
  if (length <= MAX_KEYWORDS) return [];
  const error = `The formulas have ${length} different keywords in mentions(), over the limit of ${MAX_KEYWORDS}.`;
  return [{ error, suggestion: "Count the others in another call." }];
}

/** Two different formulas under one name could not be told apart in a result. */
export function repeatedNameFaults(entries: Entry[]): Fault[] {
  return entries.flatMap((entry, index) => {
    const isClash = (other: Entry): boolean =>
      other.name === entry.name && other.text !== entry.text && !(other.metric && entry.metric);
    if (!entries.slice(0, index).some(isClash)) return [];
    return {
      error: `Parameter 'metrics' has a second entry named ${quote(entry.name)} at index ${index}.`,
      suggestion: "Give each formula a name of its own.",
    };
  });
}

/** The first label of an entry that none of these reports prints. */
function unknownLabel(entry: Entry, reports: Report[]): RowTerm | undefined {
  const expression = meaningOf(entry, reports);
  const rows = expression ? unknownRows(expression, reports) : [];
  // "Non-operating" reads as a subtraction too, but the label is what was meant.
  return entry.isPlainLabel && rows.length > 1 ? entry.row : rows[0];
}

type EntryCheck = (entry: Entry, parameter: string, index: number) => Promise<Fault | undefined>;

/** Makes the function that says why an entry means nothing for any of these reports. `documents` give the nearest labels. */
export function entryChecker(env: Env, reports: Report[], documents: Pick<StoredDocument, "copy">[]): EntryCheck {
  let printed: Figure[] | undefined;
  return async (entry, parameter, index) => {
    const { text, error } = entry;
    if (error && !meaningOf(entry, reports)) return formulaFault(parameter, index, text, error);
    const row = unknownLabel(entry, reports);
    // A stale report may print the row, and its gap says how to find out.
    if (!row || reports.some((report) => report.isStale)) return undefined;
    printed ??= [...(await readFigures(env, documents.slice(0, MAX_REPORTS_SEARCHED))).values()].flatMap(
      ({ figures }) => figures,
    );
    const subject = row.text === text ? "which is" : `in which ${quote(row.text)} is`;
    const asFormula = error && /[/(]| - /.test(text) ? error : undefined;
    return {
      error:
        `Parameter '${parameter}' has ${quote(text)} at index ${index}, ${subject} neither a standard metric nor the label of a statement row.` +
        (asFormula ? ` As a formula it cannot be read at position ${asFormula.position}: ${asFormula.message}.` : ""),
      suggestion: nearestWords(nearestNames(row.label, printed)) + (asFormula ? ` Example: ${asFormula.example}` : ""),
    };
  };
}

export type GapExplainer = (gap: Gap, market: Market) => string;

/** Whether a report that is not loaded might fill the gap. */
function lacksReport({ cause, report }: Gap): boolean {
  if (cause === "not_loaded" || cause === "half_yearly") return true;
  return report !== undefined && isProvisional(report) && (cause === undefined || cause === "no_such_row");
}

/** Makes the function that words these gaps with their next steps. */
export async function gapExplainer(env: Env, gaps: Gap[], subjects: Subject[]): Promise<GapExplainer> {
  const lacking = new Set(gaps.flatMap(({ row, report }) => (row && report ? report.id : [])).reverse());
  const documents = [...lacking]
    .slice(0, MAX_REPORTS_SEARCHED)
    .flatMap((id) => subjects.find((subject) => subject.documents.has(id))?.documents.get(id) ?? []);
  const printed = documents.length > 0 ? await readFigures(env, documents) : undefined;
  return (gap, market) => {
    const { reason, cause, row, report } = gap;
    const document = row && documents.find(({ id }) => id === report?.id);
    const nearest = document && nearestWords(nearestNames(row.label, printed?.get(document.copy)?.figures ?? []));
    const step = nearest ?? (cause && NEXT_STEPS[cause]);
    // Only in Hong Kong are quarterly reports optional.
    const halfYearly = cause === "half_yearly" && market === "HK" && HALF_YEARLY;
    const loading = lacksReport(gap) && canLoad(env, market) && howToLoad(env, market);
    return [reason, step, halfYearly, loading].filter(Boolean).join(" ");
  };
}
