import type { ReportKey } from "../../core/identifiers.ts";
import { cellsOf, type Line, plainText, type Span } from "../lines.ts";
import type { Section } from "../outline/sections.ts";
import { type Amount, hasFigures, opensBody, type SplitLine } from "./amounts.ts";
import { countColumns, isAligned, locateColumns, pitchOf, placeAmounts, withoutNotes } from "./columns.ts";
import { fullDates } from "./dates.ts";
import { headText } from "./heads.ts";
import { type ChosenColumns, chooseColumns, namesPeriods } from "./periods.ts";
import { currencyIn, exponentIn, withoutCompanyName } from "./units.ts";
import { joinWrappedAmounts } from "./wrapped-amounts.ts";

export const COLUMNS = ["own", "comparative"] as const;
export type ColumnName = (typeof COLUMNS)[number];

/** A printed line. One with figures has `amounts`, even if neither column that is read has one. */
export interface TableLine {
  line: Line;
  label: string;
  /** All that is printed on the line, and on those joined to it. */
  text: string;
  amounts?: Partial<Record<ColumnName, Amount>>;
}

export interface Table {
  page: number;
  lines: TableLine[];
  /** Why no figure of it can be read. */
  problem?: string;
  exponent?: number;
  currency?: string;
  periodEnd?: string;
}

const RUNNING_TEXT =
  /(?:年度|季度|中期)[报報]告|年[报報]|(?:annual|interim) report|^table of contents$|^\W*(?:to be )?continued\W*$|^[ .–—-]*(?:page |F-|第)? ?\d{1,3}(?: ?\/ ?\d{1,4})? ?页?[ .–—-]*$/i;

/** In a footnote, or in the first row's label. */
const UNIT_ELSEWHERE = /^(?!.*share.*\bin (?:thous|mill)).*\bin (?:thous|mill|bill)|金额单位/i;

const AMOUNT_IN_PROSE = /\d ?(?:[百千]?[万萬亿億]|千[元港]|[mb]illion)/i;

/** A page's lines without its running head and its number, which would part a label from its figures. */
function pagesOf(body: SplitLine[]): SplitLine[][] {
  const pages: SplitLine[][] = [];
  for (const row of body) {
    if (pages.at(-1)?.[0]?.line.page === row.line.page) pages.at(-1)?.push(row);
    else pages.push([row]);
  }
  const atEdge = (row: SplitLine, at: number, page: SplitLine[]): boolean =>
    row.line.index < 2 || at >= page.length - 2;
  return pages.map((page) =>
    page.filter((row, at) => hasFigures(row) || !atEdge(row, at, page) || !RUNNING_TEXT.test(plainText(row.line))),
  );
}

function headerOf(rows: SplitLine[]): Line[] {
  return rows.slice(0, Math.max(0, rows.findIndex(opensBody))).map(({ line }) => line);
}

/** Pages that head their columns anew may have other columns, so each such run of pages is read by itself. */
function splitAtHeaders(pages: SplitLine[][], key: ReportKey): SplitLine[][][] {
  const runs: SplitLine[][][] = [];
  for (const page of pages) {
    const run = runs.at(-1);
    const figures = page.filter(hasFigures);
    const spans = locateColumns(figures, countColumns(figures));
    const fresh = run?.some((rows) => rows.some(hasFigures)) && spans && namesPeriods(headerOf(page), spans, key);
    if (run && !fresh) run.push(page);
    else runs.push([page]);
  }
  return runs;
}

function toTableLine(row: SplitLine, placed: (Amount | undefined)[] | undefined, chosen: ChosenColumns): TableLine {
  const words = { line: row.line, label: row.label, text: row.line.text };
  const isYears = !hasFigures(row) && row.amounts.length > 1;
  if (isYears) return { ...words, label: "" };
  if (placed ? !placed.some(Boolean) : !hasFigures(row)) return words;
  return { ...words, amounts: { own: placed?.[chosen.own], comparative: placed?.[chosen.comparative ?? -1] } };
}

/** What stands over the columns is no label, and must not be joined to the first row's. */
function withoutHeads(row: SplitLine, spans: Span[]): SplitLine {
  const edge = (spans[0] as Span).left - pitchOf(spans) / 2;
  const [first] = cellsOf(row.line);
  return first && first.left > edge ? { ...row, label: "", amounts: [] } : row;
}

function readRun(run: SplitLine[][], key: ReportKey, instant: boolean): [ChosenColumns | string, TableLine[]] {
  const header = headerOf(run.flat());
  const pages = run.map((page) => withoutNotes(page, header));
  const count = countColumns(pages.flat().filter(hasFigures));
  // Facing pages have different margins, so the columns are found on each.
  const spansByPage = pages.map((page) => locateColumns(page.filter(hasFigures), count));
  let spans = spansByPage.find(Boolean) ?? [];
  const chosen = spans.length > 0 ? chooseColumns(header, spans, key, instant) : "its columns could not be told apart";
  if (typeof chosen === "string") return [chosen, []];
  const lines = pages.flatMap((page, at) => {
    spans = spansByPage[at] ?? spans;
    const aligned = isAligned(page, spans);
    return page
      .map((row) => (header.includes(row.line) ? withoutHeads(row, spans) : row))
      .map((row) => toTableLine(row, placeAmounts(row, spans, aligned), chosen));
  });
  return [chosen, lines];
}

/** Where the unit and currency are said. What stands above the title may belong to the text before it. */
function headingOf({ body, above }: Section): string[] {
  const own = headerOf(body);
  const statesUnit = own.some(({ text }) => /[单單] ?位 ?[:：为為均]/.test(text));
  const before = statesUnit ? [] : above.filter(({ text }) => !AMOUNT_IN_PROSE.test(text));
  return [...own, ...before].map(({ text }) => withoutCompanyName(text));
}

/** A statement's lines with the amounts of the two columns that matter, and the unit that its heading gives them. */
export function readTable(section: Section, key: ReportKey): Table {
  const runs = splitAtHeaders(pagesOf(section.body).map(joinWrappedAmounts), key).map((run) =>
    readRun(run, key, section.kind === "balance_sheet"),
  );
  const chosen = runs.find(([columns]) => typeof columns !== "string")?.[0] ?? runs[0]?.[0] ?? "it has no figures";
  const heading = headingOf(section);
  const elsewhere = section.body.map(({ line }) => line.text).filter((text) => UNIT_ELSEWHERE.test(text));
  const dates = headerOf(section.body).flatMap(({ text }) => fullDates(headText(text)));
  const { currency, date } = typeof chosen === "string" ? ({} as Partial<ChosenColumns>) : chosen;
  const lines = runs.flatMap(([, read]) => read);
  const firstAmount = lines.find(({ amounts }) => amounts?.own?.decimal)?.amounts?.own?.printed ?? "";
  return {
    page: section.page,
    lines,
    problem: typeof chosen === "string" ? chosen : undefined,
    exponent: exponentIn(heading) ?? exponentIn(elsewhere),
    currency: currency ?? currencyIn([...heading, firstAmount].join("\t")),
    periodEnd: [...dates, ...(date ? [date] : [])].sort().at(-1),
  };
}
