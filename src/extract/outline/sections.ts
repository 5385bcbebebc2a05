import type { StatementKind } from "../../core/table.ts";
import type { Line } from "../lines.ts";
import { isSurelyRow, scanPage } from "../tables/scan.ts";
import { anywhere, squash } from "../text.ts";
import type { Title } from "./titles.ts";

/** A line under a title, told apart only as far as finding a statement needs. */
export interface BodyLine {
  page: number;
  row: number;
  label: string;
  hasFigures: boolean;
}

export const hasFigures = (line: BodyLine): boolean => line.hasFigures;

function toBodyLine({ page, index, text, layout }: Line): BodyLine {
  const [scanned] = scanPage({ text, layout: [layout] }, page, false);
  const label = scanned?.words.map((phrase) => phrase.text).join(" ") ?? "";
  return { page, row: index, label, hasFigures: scanned !== undefined && isSurelyRow(scanned) };
}

/** A title with the table beneath it, over however many pages. */
export interface Section extends Title {
  /** From the title to the last row of figures, and the line after it, where a label may end. */
  body: BodyLine[];
  page: number;
  lastPage: number;
  /** The body's words, squashed. */
  words: string;
}

const MAX_PAGES = 8;
/** Several times the longest real statement. It bounds the work that one title can cause. */
const MAX_LINES = 1000;
const MAX_HEADER_LINES = 30;
const FOOT_LINES = 4;
/** Heads the table in a note that shows the effect of a new standard, under the statement's own title. */
const ADJUSTMENT = /调整数|调整金额|影响金额/;

const NOTES_HEADING = anywhere(
  // "Notes to the Consolidated Financial Statements", but not "... are an integral part".
  "^(?:[a-z.,&]{0,60}(?:inc|corp|corporation|subsidiaries|limited|ltd)\\.?)?(?:condensed|combined)? notes to (?:the)?(?:unaudited|condensed|consolidated|interim|combined|and)* (?:financial (?:statements|information|report)|accounts)(?!are|form|which|on page|\\.)",
  "^(?:未经审核|简明|中期|综合|合并)*财务(?:报表|资料|报告)附注(?!为|是|中|构成)",
  "^[一二三四五]、(?:公司)?基本情况",
);

/** What each statement has among its rows: all of the patterns must match. */
const CONTENT: Record<StatementKind, RegExp[]> = {
  balance_sheet: [
    anywhere("assets|资产"),
    anywhere("liabilities|负债"),
    anywhere("equity|deficit|capital|holders|权益|股本"),
  ],
  income_statement: [anywhere("tax|per share|税|每股"), anywhere("income|loss|profit|earnings|利润|溢利|亏损|盈利")],
  comprehensive_income: [anywhere("comprehensive|全面|综合|tax|税")],
  cash_flow: [
    anywhere("operating|operations|经营|营运|营业"),
    anywhere("financing|investing|equivalents at (?:the)? end|[筹融投]资"),
  ],
  changes_in_equity: [
    anywhere("balance|(?:at|of)\\d|(?:at|of)(?:jan|ju|dec|mar|apr|sep|oct)|beginning|余额|结余|于.{2,4}年"),
  ],
};
const MIN_ROWS: Record<StatementKind, number> = {
  balance_sheet: 6,
  income_statement: 4,
  comprehensive_income: 2,
  cash_flow: 4,
  changes_in_equity: 2,
};

const isNotesHeading = (line: Line): boolean =>
  line.text.length < 160 && /notes|附\s?[注註]|基本情/i.test(line.text) && NOTES_HEADING.test(squash(line.text));

const isProse = ({ label, hasFigures }: BodyLine): boolean =>
  !hasFigures && (label.length > 90 || (label.length > 30 && /[，。]/.test(label)));

/** The lines from a title up to the next one, the notes, or a page that is no longer a table. */
function bodyOf(lines: Line[], from: number, until: number): BodyLine[] {
  const body: BodyLine[] = [];
  let at = from;
  for (let pages = 0; at < until && pages < MAX_PAGES; pages++) {
    const { page } = lines[at] as Line;
    const onPage: BodyLine[] = [];
    for (; at < until && lines[at]?.page === page; at++) {
      const line = lines[at] as Line;
      if (isNotesHeading(line)) {
        if (pages > 0 && !onPage.some(hasFigures)) return body;
        // At a page's foot the same words only point to the notes.
        if (onPage.some(hasFigures) && lines[at + FOOT_LINES]?.page === page) return [...body, ...onPage];
      }
      onPage.push(toBodyLine(line));
    }
    if (pages > 0 && onPage.filter(isProse).length > Math.max(2, onPage.filter(hasFigures).length)) break;
    body.push(...onPage);
    if (body.length > MAX_HEADER_LINES && !body.some(hasFigures)) break;
  }
  return body;
}

function continues(earlier: Section, title: Title, page: number): boolean {
  if (earlier.kind !== title.kind || (earlier.scope === "other") !== (title.scope === "other")) return false;
  // Without figures yet, it is the same title in a second language or in the page's running head.
  if (!earlier.body.some(hasFigures)) return page === earlier.page && title.at - earlier.at <= 6;
  if ((title.combined && !earlier.combined) || earlier.body.length > MAX_LINES) return false;
  // A bare title beside a consolidated one is the parent company's statement.
  return page - earlier.lastPage <= 1 && (earlier.scope === title.scope || /continued|[续續]/i.test(title.text));
}

function isStatement({ kind: named, combined, body, words }: Section): boolean {
  const kind = combined ? "comprehensive_income" : named;
  const first = body.findIndex(hasFigures);
  return (
    body.filter(hasFigures).length >= MIN_ROWS[kind] &&
    body.slice(0, first).filter(isProse).length <= 3 &&
    !body.slice(0, first).some(({ label }) => ADJUSTMENT.test(label)) &&
    CONTENT[kind].every((pattern) => pattern.test(words))
  );
}

/** The titles that really head a statement, each joined with its continuation pages. */
export function findSections(lines: Line[], titles: Title[]): Section[] {
  const sections: Section[] = [];
  titles.forEach((title, position) => {
    const { page } = lines[title.at] as Line;
    const body = bodyOf(lines, title.at, Math.min(title.at + MAX_LINES, titles[position + 1]?.at ?? lines.length));
    let section = sections.at(-1);
    if (!section || !continues(section, title, page)) {
      section = { ...title, body: [], page, lastPage: page, words: "" };
      sections.push(section);
    }
    if (title.scope === "consolidated") section.scope = title.scope;
    section.body.push(...body);
    section.lastPage = body.findLast(hasFigures)?.page ?? section.lastPage;
  });
  for (const section of sections) {
    section.body.length = Math.min(section.body.length, section.body.findLastIndex(hasFigures) + 4);
    const rows = section.body.slice(1).map(({ label }) => label);
    section.words = squash(rows.join(" "));
  }
  return sections.filter(isStatement);
}
