import { format } from "date-fns/format";
import { isValid } from "date-fns/isValid";
import { parse } from "date-fns/parse";
import { quote, refuse } from "../../core/refusal.ts";

const PLAIN_FORMATS = ["yyyy M d", "yyyyMMdd", "d MMM yyyy", "d MMMM yyyy", "MMM d yyyy", "MMMM d yyyy"];
const ORDERED_FORMATS = ["d M yyyy", "M d yyyy"];

/** Leaves the parts of the date with one space between them. */
function dateParts(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/(T|,? )\d\d?:\d\d.*$/, "")
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*/i, "")
    .replace(/^(\d{8})\.0+$/, "$1")
    .replace(/(?<=\d)(st|nd|rd|th)\b/i, "")
    .replace(/[-/.,\s年月日]+/g, " ")
    .trim();
}

function parseAs(text: string, pattern: string): string | undefined {
  const parts = dateParts(text);
  if (pattern === "yyyyMMdd" && parts.length !== 8) return undefined;
  const date = parse(parts, pattern, 0);
  return isValid(date) && date.getFullYear() > 1600 && date.getFullYear() < 2200
    ? format(date, "yyyy-MM-dd")
    : undefined;
}

/**
 * A reader of one column's dates, giving ISO. Whether 03/04/1991 is in March or April is settled by the rest of the
 * column, and refused when nothing there settles it.
 */
export function dateReader(column: string[]): (text: string) => string {
  const yearLast = column.filter((text) => /^\d\d? \d\d? \d{4}$/.test(dateParts(text)));
  const fitting = ORDERED_FORMATS.filter((pattern) => yearLast.every((text) => parseAs(text, pattern)));
  return (text) => {
    for (const pattern of PLAIN_FORMATS) {
      const date = parseAs(text, pattern);
      if (date) return date;
    }
    const [date, other] = new Set(fitting.flatMap((pattern) => parseAs(text, pattern) ?? []));
    if (date && !other) return date;
    const cause = ORDERED_FORMATS.some((pattern) => parseAs(text, pattern))
      ? `The column does not show whether ${quote(text)} has its day or its month first.`
      : `${quote(text)} is not a date with a four-digit year.`;
    return refuse(cause, "Write dates as year-month-day, such as 1991-04-03.");
  };
}
