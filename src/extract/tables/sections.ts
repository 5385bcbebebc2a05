import { HAN } from "../text.ts";
import type { Amount } from "./numbers.ts";
import type { Entry } from "./row-labels.ts";
import { TOTAL_LABEL } from "./totals.ts";
import { BREAKDOWN_HEADING, NUMBERED, UNIT_LINE } from "./wording.ts";

/** A row with the headings that it stands under, outermost first. */
export interface BodyRow extends Entry {
  cells: (Amount | undefined)[];
  headings: string[];
  /** The last unit that was printed among the rows above it. */
  unitHeads?: string[];
}

interface Heading {
  label: string;
  indent: number;
  /** The index of its first row. */
  start: number;
  hasIndentedRows?: boolean;
}

/** In points. */
const MIN_INDENT = 3;

/** Mainland forms print every line item, so words without amounts are mostly an empty row and head nothing. */
function isFormHeading(label: string): boolean {
  if (/^其中[:：]?$/.test(label)) return false;
  return (
    BREAKDOWN_HEADING.test(label) ||
    /[:：]$|每股收益$|^(?:非?流动(?:资产|负债)|资产|负债|股东权益|所有者权益)$|现金流量$/.test(label) ||
    (NUMBERED.test(label) && /^[一二三四五六七八九十]|分类$/.test(label))
  );
}

export const isHeading = (entry: Entry | undefined, hasEmptyRows: boolean): boolean =>
  entry !== undefined &&
  !entry.cells &&
  entry.label !== "" &&
  !/^commitments and contingenc/i.test(entry.label) &&
  (!hasEmptyRows || !HAN.test(entry.label) || isFormHeading(entry.label));

/** Sorts entries into rows and their headings. A heading ends at its total, at the next heading, or where the indent ends. */
export function assignSections(entries: Entry[], parts: (number[] | undefined)[], hasEmptyRows: boolean): BodyRow[] {
  const rows: BodyRow[] = [];
  let open: Heading[] = [];
  let unitHeads: string[] | undefined;
  for (const entry of entries) {
    const { label, indent, cells } = entry;
    const printedUnits = entry.unitHeads?.filter((text) => !/restated|重[列述]/i.test(text));
    if (printedUnits?.length) unitHeads = printedUnits;
    if (!cells) {
      if (UNIT_LINE.test(label) && /^[(（]/.test(label)) unitHeads = [label];
      else if (/^commitments and contingenc/i.test(label)) open = [];
      else if (isHeading(entry, hasEmptyRows)) {
        // Of two headings in a row, the first is over the second.
        const isOver = (heading: Heading): boolean =>
          heading.indent < indent - MIN_INDENT || (heading.start === rows.length && !hasEmptyRows);
        open = [...open.filter(isOver).slice(-3), { label: label.replace(/ ?[:：]$/, ""), indent, start: rows.length }];
      }
      continue;
    }
    const isTotal = TOTAL_LABEL.test(label);
    const firstPart = parts[rows.length]?.[0];
    const opensChapter = hasEmptyRows && /^[一二三四五六七八九十]+、/.test(label);
    if (opensChapter) open = open.filter((heading) => !NUMBERED.test(heading.label));
    for (let last = open.at(-1); last && last.start < rows.length; last = open.at(-1)) {
      const isOutdented = last.hasIndentedRows && indent <= last.indent + MIN_INDENT / 2;
      const isOwnTotal = firstPart === undefined ? isTotal : firstPart >= last.start && firstPart < rows.length;
      const sumsMore = firstPart !== undefined && firstPart < last.start && open.length > 1;
      if (!opensChapter && !sumsMore && (!isOutdented || isOwnTotal)) break;
      open.pop();
    }
    const last = open.at(-1);
    if (last?.start === rows.length) last.hasIndentedRows = indent > last.indent + MIN_INDENT;
    rows.push({ line: entry.line, label, indent, cells, unitHeads, headings: open.map((heading) => heading.label) });
    const sumsSection = last && firstPart !== undefined && firstPart <= last.start && firstPart < rows.length - 1;
    const namesSection = last && isTotal && label !== "" && label.toLowerCase().includes(last.label.toLowerCase());
    const isInnerTotal = last?.hasIndentedRows && label !== "" && !isTotal && indent > last.indent + MIN_INDENT;
    const goesOn = hasEmptyRows && /小计$/.test(label);
    if ((sumsSection && !isInnerTotal && !goesOn) || namesSection) open.pop();
  }
  return rows;
}
