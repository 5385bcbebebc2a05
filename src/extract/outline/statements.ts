import type { Page } from "../../core/page.ts";
import { STATEMENT_KINDS, type StatementKind } from "../../core/table.ts";
import type { Line } from "../lines.ts";
import { anywhere } from "../text.ts";
import { findSections, hasFigures, type Section } from "./sections.ts";
import { titlesFromTags } from "./tagged-titles.ts";
import { findTitles, type Title } from "./titles.ts";

export type Statements = Partial<Record<StatementKind, Section>>;

const MAX_PAGES_BETWEEN = 3;
/** How far a statement may stand from its set, when commentary or another table parts them. */
const MAX_PAGES_FROM_SET = 12;
const MIN_ROWS_OF_FULL_SET = 45;

const SHOWS_TRADING = anywhere("before (?:income)? tax|revenue|turnover|per share|税前|利润总额|收入|营业额|每股");
const SHOWS_COMPREHENSIVE = anywhere("total comprehensive|comprehensive (?:income|loss)|(?:综合|全面).{0,8}总额");

/** The statements are printed together, so a gap or a second statement of one kind begins another set. */
function groupIntoSets(sections: Section[]): Section[][] {
  const sets: Section[][] = [];
  for (const section of sections) {
    const set = sets.at(-1) ?? [];
    const near = section.page - (set.at(-1)?.lastPage ?? -Infinity) <= MAX_PAGES_BETWEEN;
    const twin = set.find(({ kind, scope }) => kind === section.kind && scope === section.scope);
    if (near && (!twin || section.scope === "other")) set.push(section);
    else sets.push([section]);
  }
  return sets;
}

function chooseFrom(set: Section[]): Statements {
  const statements: Statements = {};
  for (const scope of ["consolidated", "unstated"]) {
    for (const section of set) if (section.scope === scope) statements[section.kind] ??= section;
  }
  const comprehensive = statements.comprehensive_income;
  if (comprehensive && SHOWS_TRADING.test(comprehensive.words)) statements.income_statement ??= comprehensive;
  return statements;
}

/** A summary or a note has fewer statements or fewer rows than the real set. */
function weigh(statements: Statements): number {
  const { balance_sheet, income_statement, cash_flow, changes_in_equity } = statements;
  const main = [balance_sheet, income_statement, cash_flow].filter((section) => section !== undefined);
  const rows = main.reduce((sum, { body }) => sum + body.filter(hasFigures).length, 0);
  // One table under a bare title is a note's, in a report whose statements are pictures.
  if (main.length < 2 && main[0]?.scope !== "consolidated") return 0;
  return (
    4 * main.length +
    (changes_in_equity ? 2 : 0) +
    (rows >= MIN_ROWS_OF_FULL_SET ? 2 : 0) +
    (main.some(({ scope }) => scope === "consolidated") ? 1 : 0)
  );
}

/** After a statement of profit or loss, one "of profit or loss and other comprehensive income" is only the latter. */
function markComprehensive(sections: Section[]): Section[] {
  return sections.map((section, position) => {
    const before = sections[position - 1];
    const follows = before?.kind === "income_statement" && section.page - before.lastPage <= 1;
    const second = follows && section.combined && before.scope === section.scope;
    return second ? { ...section, kind: "comprehensive_income" } : section;
  });
}

/** Of equally complete sets the first wins: an IFRS copy or an investee's comes later. */
function choose(lines: Line[], titles: Title[]): Statements {
  const sections = markComprehensive(findSections(lines, titles));
  const sets = groupIntoSets(sections).map(chooseFrom);
  const best = sets.reduce((first, other) => (weigh(other) > weigh(first) ? other : first), {});
  const found = Object.values(best);
  const distance = ({ page }: Section): number => Math.min(...found.map((section) => Math.abs(section.page - page)));
  for (const kind of STATEMENT_KINDS) {
    const distant = sets
      .flatMap((set) => set[kind] ?? [])
      .filter((section) => section.scope === "consolidated" && distance(section) <= MAX_PAGES_FROM_SET)
      .sort((a, b) => distance(a) - distance(b))[0];
    const combined = kind === "comprehensive_income" && SHOWS_COMPREHENSIVE.test(best.income_statement?.words ?? "");
    const section = best[kind] ?? (combined ? best.income_statement : distant);
    if (section) best[kind] = section;
  }
  return best;
}

/** The consolidated statements, by their titles and failing that by a filing's tags. */
export function findStatements(pages: Page[], lines: Line[]): Statements {
  const titles = findTitles(lines);
  const statements = choose(lines, titles);
  const untitled = titlesFromTags(pages, lines).filter(({ kind }) => !statements[kind]);
  return untitled.length === 0
    ? statements
    : choose(
        lines,
        [...untitled, ...titles].sort((a, b) => a.at - b.at),
      );
}
