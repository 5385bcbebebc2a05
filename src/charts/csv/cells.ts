export type DecimalMark = "." | ",";

/** A spreadsheet's number, taken apart. */
export interface NumberCell {
  /** "%" or a currency sign. */
  unit?: string;
  /** Its value under each decimal mark that can read it: 1,234 has two, and 1,234.5 has one. */
  readings: Partial<Record<DecimalMark, number>>;
}

/** "US$", "€", "%". */
const UNIT = /(?:US|HK|NT|[ACS])?[$€£¥₹₩]|%/g;
/** "12%5" and "12 to 15": a percent sign before a digit, or something other than a separator between digits. */
const MISPLACED_MARK = /^[^\d]*%.*\d|\d\s*[^\d\s.,'’e+-].*\d/i;
/** "(12)", "-12", "12-". */
const NEGATIVE = /^\((.+)\)$|^[-−–](.+)$|^(.+)-$/;

const NUMERALS: Record<DecimalMark, RegExp> = {
  // "1234.5", "1,234.5", "1 234.5", the Indian "12,34,567", ".5" and "1e3".
  ".": /^(?:(?:\d+|[1-9]\d{0,2}([, '’])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?|\.\d+)(?:e[+-]?\d\d?)?$/i,
  // "1234,5", "1.234,5", "1 234,5".
  ",": /^(?:\d+|[1-9]\d{0,2}([. '’])\d{3}(?:\1\d{3})*)(?:,\d+)?(?:e[+-]?\d\d?)?$/i,
};

const MAX_CELL_LENGTH = 60;

export const isYear = (cell: string): boolean => /^(19|20)\d\d$/.test(cell);

/** Undefined for a cell that is no number under either decimal mark. */
export function readNumberCell(cell: string): NumberCell | undefined {
  if (cell.length > MAX_CELL_LENGTH) return undefined;
  // Full-width forms only: a superscript footnote mark must not become a digit.
  const text = cell.replace(/[！-～￥]/g, (wide) => wide.normalize("NFKC")).replace(/\s/g, " ");
  const units = text.match(UNIT) ?? [];
  if (units.length > 1 || MISPLACED_MARK.test(text)) return undefined;
  const signed = text.replace(UNIT, "").trim();
  const negated = NEGATIVE.exec(signed)?.slice(1).find(Boolean);
  const numeral = (negated ?? signed.replace(/^\+/, "")).trim();
  const readings: NumberCell["readings"] = {};
  for (const mark of [".", ","] as const) {
    if (!NUMERALS[mark].test(numeral)) continue;
    const plain = numeral.replace(mark === "." ? /[, '’]/g : /[. '’]/g, "").replace(",", ".");
    readings[mark] = (negated ? -Number(plain) : Number(plain)) || 0;
  }
  return Object.keys(readings).length > 0 ? { unit: units[0], readings } : undefined;
}
