import type { Table, TableRow } from "../../core/table.ts";
import { squash } from "../text.ts";
import type { Calendar } from "./calendar.ts";

import { readPeriods } from "./column-periods.ts";
import type { Conventions } from "./conventions.ts";
import { isStatement, type Layout } from "./layout.ts";
import { scaled } from "./numbers.ts";
import type { StatedUnit } from "./scales.ts";
import { assignSections, isHeading } from "./sections.ts";
import { readUnits } from "./table-units.ts";
import { findTotals } from "./totals.ts";
import { ASIDE, DATE_LINE, joinLines, UNIT_LINE } from "./wording.ts";

const NAMES_NOTHING =
  /^(?:[项項] ?目(?:名称)?|名称|[种类]类?别?|序号|科目|[期年][初末].{0,2}|items?|description|name|[^\p{L}]*|[^(]*\))$/iu;

/** The table's own title, after the heading of its note where that is printed further up. */
function titleOf(layout: Layout): string {
  // The stub's head often names the table: "Net Sales (Millions)", "主要会计数据".
  const stub = joinLines(
    layout.heads.general
      .map((text) => text.replace(/ ?[(（][^()（）]*[)）]?/g, "").trim())
      .filter((text) => !NAMES_NOTHING.test(text) && !UNIT_LINE.test(text) && !DATE_LINE.test(text)),
  );
  const isNew =
    stub.length > 3 && stub.length < 80 && !isStatement(layout) && !squash(layout.caption.title).includes(squash(stub));
  const own = isNew ? [layout.caption.title, stub].filter(Boolean).join(" / ") : layout.caption.title;
  const title = own.replace(ASIDE, "").replace(/ +(?= |:|$)/g, "");
  const note = (layout.chapter.note ?? (title ? "" : (layout.chapter.part ?? ""))).replace(ASIDE, "").trim();
  const isNeeded = note && !isStatement(layout) && !squash(title).includes(squash(note).slice(0, 20));
  return isNeeded ? [note, title].filter(Boolean).join(": ") : title;
}

const MAX_HEAD_LENGTH = 300;
const joinHeads = (texts: string[]): string => texts.join(" ").slice(-MAX_HEAD_LENGTH).toWellFormed();

/** Gives a table's columns their periods, its rows their sections, and its numbers their units. */
export function toTable(layout: Layout, standing: StatedUnit, calendar: Calendar, conventions: Conventions): Table {
  const { block, caption, heads, foldedHeads, around, entries, stated } = layout;
  const isMainland = conventions.market === "CN-A";
  const addends = entries.flatMap(({ label, indent, cells }, at) =>
    cells ? [{ label, indent, cells, opensSection: isHeading(entries[at - 1], isMainland) }] : [],
  );
  const headTexts = foldedHeads.map((parts) => joinLines(parts));
  const isAdditive = headTexts.map(
    (head, at) =>
      !/%|率|比例|占比|average|price|per share|\brate\b/.test(head) &&
      !addends.some(({ cells }) => cells[at]?.suffix === "%" && cells.some((cell) => cell?.decimal && !cell.suffix)),
  );
  const { parts, netOf, isBreakdown } = findTotals(
    addends,
    isAdditive.includes(true) ? isAdditive : isAdditive.map(() => true),
  );
  const bodyRows = assignSections(
    entries,
    parts.map((own, at) => own ?? netOf[at]),
    isMainland,
  );
  const units = readUnits(
    { heads: headTexts, rows: bodyRows, parts, stated, standing, title: caption.title || heads.general.join(" ") },
    conventions,
  );
  const hasDatedRows = entries.some(
    ({ label }, at) =>
      (at > 0 || entries[0]?.cells) && /(?:19|20)\d\d|二[零〇]|[期年][初末]|beginning|opening/i.test(label),
  );
  const periods = readPeriods(foldedHeads, around, hasDatedRows, calendar, isMainland);
  const rows = bodyRows.map(
    ({ label, headings, line, cells }, index): TableRow => ({
      label,
      ...(headings.length > 0 && { section: headings.at(-1) }),
      ...units.rows[index],
      ...(parts[index] && { parts: parts[index] }),
      ...(netOf[index] && { netOf: netOf[index] }),
      ...(isBreakdown[index] && { isOfWhich: true }),
      page: line.page,
      row: line.row,
      cells: cells.map((amount, at) => {
        const exponent = units.exponentOf(index, at);
        if (amount?.decimal === undefined || exponent === undefined) return null;
        return {
          page: amount.page,
          row: amount.row,
          column: amount.offset,
          length: amount.length,
          value: scaled(amount.decimal, exponent),
        };
      }),
    }),
  );
  const headLines = [...caption.lines, ...block.heads];
  const firstRowPage = rows[0]?.page ?? 1;
  // A sentence at the foot of the page before does not move the table there, as its title or its heads do.
  const page = Math.min(firstRowPage, (isStatement(layout) ? headLines : block.heads)[0]?.page ?? firstRowPage);
  return {
    title: titleOf(layout),
    page,
    lastPage: rows.at(-1)?.page ?? page,
    headRows: headLines.filter((line) => line.page === page).map(({ row }) => row),
    columns: heads.columns.map((texts, at) => ({ head: joinHeads(texts), ...periods[at], ...units.columns[at] })),
    rows,
  };
}
