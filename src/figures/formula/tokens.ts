/** A formula that cannot be read: where, why, and a formula that can. */
export class FormulaError extends Error {
  /** The character at fault, counted from 1. */
  readonly position: number;
  readonly example: string;

  constructor(index: number, cause: string, example: string) {
    super(cause);
    this.position = index + 1;
    this.example = example;
  }
}

export interface Token {
  /** A `label` stands in square brackets, and a `keyword` in quotes. Their `text` is what is between them. */
  type: "number" | "name" | "label" | "keyword" | "symbol" | "end";
  text: string;
  /** Indexes into the formula. */
  start: number;
  end: number;
}

export const GENERAL_EXAMPLE = "(current_assets - inventory) / current_liabilities";

const MULTIPLIERS: Record<string, number> = { k: 3, m: 6, b: 9, 万: 4, 萬: 4, 亿: 8, 億: 8, 万亿: 12 };

/** Chinese keyboards and word processors type these for the plain symbols. */
const LOOK_ALIKES = new Map(
  '（( ）) 【[ 】] ［[ ］] ＋+ －- −- –- ＊* ×* ／/ ÷/ ＝= ＞> ＜< ，, ％% “" ”"'
    .split(" ")
    .map((pair) => [pair[0], pair[1]]),
);

const PATTERNS: [Token["type"], RegExp][] = [
  // 365, 0.5, 1e6, 10亿 or 2.5B, but not the start of the label 1年内到期的负债.
  ["number", /(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+|\s?(?:万亿|[kmb万萬亿億]))?(?![\p{L}\p{N}_.])/iuy],
  // net_profit, R&D or 销售商品、提供劳务收到的现金
  ["name", /[\p{L}\p{N}_][\p{L}\p{N}\p{M}_&、：]*/uy],
  // [Purchases of property]
  ["label", /\[([^[\]]*)\]/y],
  // "tariff" or 'tariff'
  ["keyword", /"([^"]*)"|'([^']*)'/y],
  ["symbol", />=|<=|!=|==|<>|[-+*/^(),=<>≥≤≠]/y],
];

/** The value of a number token: 1.5亿 is 150000000. */
export function numberOf(text: string): number {
  const [, digits = "", suffix = ""] = /^(.*\d)\s?(\D*)$/.exec(text) ?? [];
  // Moving the decimal point is exact, where multiplying is not.
  return Number(suffix ? `${digits}e${MULTIPLIERS[suffix.toLowerCase()]}` : digits);
}

function strayCharacter(formula: string, index: number): FormulaError {
  const character = String.fromCodePoint(formula.codePointAt(index) as number);
  if (character === "[")
    return new FormulaError(index, "this '[' is never closed", "[Purchases of property] / revenue");
  if (character === '"' || character === "'") {
    return new FormulaError(index, `this ${character} is never closed`, 'mentions("tariff")');
  }
  if (character === "%") {
    return new FormulaError(index, "'%' is not an operator; a percentage is a plain number", "gross_margin > 40");
  }
  const cause = `'${character}' has no meaning here; a label with punctuation goes in square brackets`;
  return new FormulaError(index, cause, "[Property, plant and equipment] / total_assets");
}

function tokenAt(formula: string, start: number): Token {
  for (const [type, pattern] of PATTERNS) {
    pattern.lastIndex = start;
    const match = pattern.exec(formula);
    if (match) return { type, text: match[1] ?? match[2] ?? match[0], start, end: pattern.lastIndex };
  }
  throw strayCharacter(formula, start);
}

/** The formula's tokens, closed by one of type `end`. */
export function tokenize(typed: string): Token[] {
  const formula = typed.replace(/[^ -~]/g, (character) => LOOK_ALIKES.get(character) ?? character);
  const tokens: Token[] = [];
  let index = 0;
  while (index < formula.length) {
    if (/\s/.test(formula.charAt(index))) {
      index++;
      continue;
    }
    const token = tokenAt(formula, index);
    const isEnclosed = token.type === "label" || token.type === "keyword";
    tokens.push(isEnclosed ? { ...token, text: typed.slice(token.start + 1, token.end - 1).trim() } : token);
    index = token.end;
  }
  return [...tokens, { type: "end", text: "", start: formula.length, end: formula.length }];
}
