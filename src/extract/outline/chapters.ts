import type { Outline } from "../../core/analysis.ts";
import type { Market } from "../../core/identifiers.ts";
import { type Line, plainText } from "../lines.ts";
import { chaptersFromContents } from "./contents.ts";

export type Chapter = Outline["chapters"][number];

interface Heading extends Chapter {
  /** Rises through the report. */
  rank: number;
}

const NUMERALS = "一二三四五六七八九";
const MAX_TITLE_LENGTH = 160;
const MIN_CHAPTERS = 3;

function chineseNumber(text: string): number {
  const digit = (character = ""): number => (character ? NUMERALS.indexOf(character) + 1 : 0);
  if (!text.includes("十")) return Number(text) || digit(text);
  const [tens, ones] = text.split("十");
  return 10 * (digit(tens) || 1) + digit(ones);
}

/** "第三节 管理层讨论与分析". A sentence that opens by citing a chapter has punctuation that no heading has. */
const CHAPTER = /^第 ?([一二三四五六七八九十]{1,3}|\d{1,2}) ?[节節章][ 、:：]*[^，。；“”"\d]{2,30}$/;
/** A quarterly report has only "一、主要财务数据". */
const QUARTERLY_CHAPTER = /^([一二三四五六七八九十]{1,2})、 ?[^，。；:：\d]{2,20}$/;
/** "Item 1A. Risk Factors", with or without its "PART I". */
const ITEM =
  /^(?:PART [IV]+\W+)?I ?T ?E ?M ?S? ?(\d{1,2}) ?\.?([A-K](?![a-z]))?(?:(?:,| and| &) \d\w?){0,4}[ .:-]*(?=[A-Z[]|$)(.*)$/;
/** 'Item 7" above', "Item 8 of this report". */
const CROSS_REFERENCE = /^[^(]*["”]|\bof this\b|\bherein\b/;
const PART = /^PART (I{1,3}|IV)\b(?!.*Item)/i;
/** A line of the contents: "Business ..... 4". */
const ENDS_IN_A_PAGE_NUMBER = /(?:\t|\.{3} ?|…)(?:F-)?\d{1,3}(?: ?- ?\d{1,3})?$|\.{5}/;

function chineseHeadings(lines: Line[], pattern: RegExp): Heading[] {
  return lines.flatMap((line) => {
    const number = line.text.length < 50 && pattern.exec(plainText(line))?.[1];
    if (!number || ENDS_IN_A_PAGE_NUMBER.test(line.text)) return [];
    return [{ title: plainText(line), page: line.page, rank: chineseNumber(number) }];
  });
}

/** In a 10-Q the items count from 1 again in Part II. */
function itemHeadings(lines: Line[], quarterly: boolean): Heading[] {
  let part = 1;
  return lines.flatMap((line, at) => {
    if (!/^(?:I ?t ?e ?m|part)/i.test(line.text)) return [];
    const text = plainText(line);
    part = (text.length < 60 && PART.exec(text)?.[1]?.length) || part;
    const [, number, letter, name] = ITEM.exec(text.replace(/^(?:Part |Items?)/, (word) => word.toUpperCase())) ?? [];
    if (!number || ENDS_IN_A_PAGE_NUMBER.test(line.text) || CROSS_REFERENCE.test(text)) return [];
    const next = lines[at + 1];
    const wraps = !name || /(?:\b(?:and|of|about|on|with|related|issuer|equity)|,)$/i.test(name);
    const words = wraps && next ? `${name} ${plainText(next)}`.trim() : name;
    // A run-in heading ends at its full stop.
    const title = `Item ${number}${letter ?? ""}. ${words?.split(/(?<=[a-zA-Z]{3})\.(?: |$)/)[0]}`;
    const rank = (quarterly ? 100 * part : 0) + Number(number) + (letter ? (letter.charCodeAt(0) - 64) / 20 : 0);
    return title.length > MAX_TITLE_LENGTH ? [] : [{ title, page: line.page, rank }];
  });
}

/** A contents page without page numbers is known by holding most of the headings that come again later. */
function withoutContents(headings: Heading[]): Heading[] {
  const lastPageOf = new Map(headings.map(({ rank, page }) => [rank, page]));
  const repeated = new Map<number, number>();
  for (const { rank, page } of headings) {
    if (lastPageOf.get(rank) !== page) repeated.set(page, (repeated.get(page) ?? 0) + 1);
  }
  const first = headings.find(({ page }) => (repeated.get(page) ?? 0) >= 4)?.page;
  return headings.filter(({ page }) => page !== first);
}

/** The longest series of rising numbers, each at its first appearance, which drops cross-references and running heads. */
function inOrder(headings: Heading[]): Chapter[] {
  const seriesByRank = new Map<number, Heading[]>();
  const longest = (all: Heading[][]): Heading[] => all.reduce((a, b) => (b.length > a.length ? b : a), []);
  for (const heading of withoutContents(headings)) {
    const before = longest([...seriesByRank].filter(([rank]) => rank < heading.rank).map(([, series]) => series));
    if (before.length >= (seriesByRank.get(heading.rank)?.length ?? 0))
      seriesByRank.set(heading.rank, [...before, heading]);
  }
  return longest([...seriesByRank.values()]).map(({ title, page }) => ({ title, page }));
}

/** From the numbered headings that regulators prescribe, or else from the contents page. */
export function findChapters(
  lines: Line[],
  { market, reportType }: { market: Market; reportType?: string },
): Chapter[] {
  const ways = [
    () => inOrder(chineseHeadings(lines, CHAPTER)),
    () => (market === "US" ? inOrder(itemHeadings(lines, /q[13]|h2/.test(reportType ?? ""))) : []),
    () => chaptersFromContents(lines),
    () => inOrder(chineseHeadings(lines, QUARTERLY_CHAPTER)),
  ];
  for (const way of ways) {
    const chapters = way();
    if (chapters.length >= MIN_CHAPTERS) return chapters;
  }
  return [];
}
