import type { Figure } from "../core/figure.ts";
import type { AmountFields } from "./figures.ts";

/** All that a row of `amounts` says but its values. Most companies print a metric for the same periods and currency. */
export interface Columns {
  /** Their values are not those of any one row. They have no place, and a standard line has no label. */
  figures: Figure[];
  /** The text that stands before each value in a row. */
  leadIns: string[];
  /** Several rows of a statement have this label, so that a period has several figures. */
  hasTwins: boolean;
}

/** A market's rows mostly have a few sets of columns. A row with none of the latest is parsed as JSON. */
const MAX_COLUMNS_TRIED = 8;
/** A float holds such whole numbers and these powers exactly, so dividing one by the other rounds as JSON.parse does. */
const MAX_EXACT_WHOLE = 1e15;
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));
const NEWLINE = 10;
const COMMA = 44;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;

/**
 * One metric of many documents, from lines that each hold a copy and its `amounts`. The values are kept as bare numbers
 * beside shared columns, since parsing and keeping thousands of figures would take a third of a screen's time.
 */
export class MarketAmounts {
  private readonly rowOfCopy = new Map<number, number>();
  private readonly columns: Columns[] = [];
  /** Where each row's values start. */
  private readonly starts: number[] = [];
  private readonly values: number[] = [];
  private readonly known = new Map<string, Columns>();
  private readonly recent: Columns[] = [];
  private position = 0;

  constructor(
    private readonly metric: string,
    texts: string[],
  ) {
    for (const text of texts) for (this.position = 0; this.position < text.length; this.position++) this.readRow(text);
  }

  has(copy: number): boolean {
    return this.rowOfCopy.has(copy);
  }

  columnsOf(copy: number): Columns | undefined {
    const row = this.rowOfCopy.get(copy);
    return row === undefined ? undefined : this.columns[row];
  }

  /** The value in one of the columns of a copy that has the metric. */
  valueIn(copy: number, column: number): number {
    return this.values[(this.starts[this.rowOfCopy.get(copy) as number] as number) + column] as number;
  }

  figuresOf(copy: number): Figure[] | undefined {
    return this.columnsOf(copy)?.figures.map((figure, column) => ({ ...figure, value: this.valueIn(copy, column) }));
  }

  private readRow(text: string): void {
    this.rowOfCopy.set(this.readNumber(text), this.starts.length);
    const from = this.position;
    const start = this.values.length;
    this.starts.push(start);
    for (const columns of this.recent) {
      if (this.readValues(text, columns)) return void this.columns.push(columns);
      this.position = from;
      this.values.length = start;
    }
    const end = text.indexOf("\n", from);
    this.position = end < 0 ? text.length : end;
    const parsed = this.toColumns(JSON.parse(`[${text.slice(from + 1, this.position)}]`));
    this.values.push(...parsed.figures.map(({ value }) => value));
    const key = parsed.leadIns.join("\n");
    const columns = this.known.get(key) ?? parsed;
    this.known.set(key, columns);
    this.columns.push(columns);
    if (this.recent.unshift(columns) > MAX_COLUMNS_TRIED) this.recent.pop();
  }

  /** Reads the rest of the row, and says whether it has exactly these columns. */
  private readValues(text: string, { leadIns }: Columns): boolean {
    for (const leadIn of leadIns) {
      if (!text.startsWith(leadIn, this.position)) return false;
      this.position += leadIn.length;
      this.values.push(this.readNumber(text));
    }
    return this.position === text.length || text.charCodeAt(this.position) === NEWLINE;
  }

  /** Reads up to the next comma, or the row's end. */
  private readNumber(text: string): number {
    const from = this.position;
    const { length } = text;
    let at = from;
    let whole = 0;
    let point = -1;
    let sign = 1;
    let hasExponent = false;
    for (; at < length; at++) {
      const code = text.charCodeAt(at);
      const digit = code - ZERO;
      if (digit >= 0 && digit <= 9) whole = whole * 10 + digit;
      else if (code === COMMA || code === NEWLINE) break;
      else if (code === POINT) point = at;
      else if (code === MINUS) sign = -1;
      else hasExponent = true;
    }
    this.position = at;
    const divisor = POWERS_OF_TEN[point < 0 ? 0 : at - point - 1];
    const isExact = !hasExponent && divisor !== undefined && whole < MAX_EXACT_WHOLE;
    return isExact ? (sign * whole) / divisor : Number(text.slice(from, at));
  }

  private toColumns(items: (number | AmountFields)[]): Columns {
    const figures: Figure[] = [];
    const leadIns: string[] = [];
    let fields: AmountFields = "";
    for (let index = 0; index < items.length; ) {
      const from = index;
      if (typeof items[index + 1] !== "number") fields = items[index++] as AmountFields;
      const period = items[index++] as string;
      leadIns.push(`,${JSON.stringify(items.slice(from, index)).slice(1, -1)},`);
      const value = items[index++] as number;
      const others = typeof fields === "string" ? { currency: fields } : fields;
      figures.push({ metric: this.metric, period, value, label: "", page: 1, ...others });
    }
    const hasTwins = new Set(figures.map(({ period, isQuarter }) => `${period} ${!isQuarter}`)).size < figures.length;
    return { figures, leadIns, hasTwins };
  }
}
