import { FormulaError, GENERAL_EXAMPLE, type Token } from "./tokens.ts";

type Expected = "a value" | "an operator" | "a comparison" | "')'";

const CONDITION_EXAMPLE = "gross_margin > 40";
const JOINING_WORD = /^(and|or|且|或|并且|或者)$/i;
/** The commas of 1,000,000. */
const THOUSANDS_SEPARATOR = /(?<=\d),(?=\d{3}(?!\d))/g;
/** "net income" or "Purchases of property": words with nothing but spaces between them. */
const WORD_RUN = /\[[^\]]*\]|"[^"]*"|(\p{L}[\p{L}\p{N}_&]*(?: +\p{L}[\p{L}\p{N}_&]*)+)/gu;

const isSymbol = (token: Token | undefined, text: string): boolean => token?.type === "symbol" && token.text === text;

function openBrackets(tokens: Token[]): number {
  return tokens.filter((token) => isSymbol(token, "(")).length - tokens.filter((token) => isSymbol(token, ")")).length;
}

/** Names the usual mistakes behind a token that the grammar has no place for, and mends the formula where it can. */
export function unexpectedToken(formula: string, tokens: Token[], index: number, expected: Expected): FormulaError {
  const token = tokens[index] as Token;
  const previous = tokens[index - 1];
  const mistake = (cause: string, example: string): FormulaError => new FormulaError(token.start, cause, example);
  const before = formula.slice(0, token.start);
  const after = formula.slice(token.end);

  if (token.type === "end") {
    if (expected === "')'") return mistake("a '(' is never closed", formula + ")".repeat(openBrackets(tokens)));
    if (expected === "a comparison") return mistake("it compares nothing", `${formula.trim()} > 0`);
    return mistake("it ends where a value is expected", GENERAL_EXAMPLE);
  }
  if (expected === "a value") {
    if (isSymbol(token, "*") && isSymbol(previous, "*")) {
      return mistake("a power is written with '^'", formula.replaceAll("**", "^"));
    }
    if (token.type === "keyword") {
      return mistake("a label goes in square brackets, not in quotes", `${before}[${token.text}]${after}`);
    }
    return mistake(`a value is expected, not '${formula.slice(token.start, token.end)}'`, GENERAL_EXAMPLE);
  }
  if (isSymbol(token, ")")) return mistake("this ')' closes nothing", before + after);
  if (isSymbol(token, ",") && formula.match(THOUSANDS_SEPARATOR)) {
    return mistake("a number has no thousands separators", formula.replace(THOUSANDS_SEPARATOR, ""));
  }
  if (token.type === "name" && JOINING_WORD.test(token.text) && /[<>]/.test(before)) {
    return mistake(`'${token.text}' is not an operator; each condition stands alone`, before.trim());
  }
  if (token.type === "name" && previous?.type === "name") {
    const bracketed = formula.replace(WORD_RUN, (text, run?: string) => (run ? `[${run}]` : text));
    // An underscore marks a standard metric, which is no word of a label.
    const example = `${previous.text}${token.text}`.includes("_") ? `${before}/ ${token.text}${after}` : bracketed;
    return mistake("an operator is missing, or a label with spaces lacks its square brackets", example);
  }
  if (token.type !== "symbol" || token.text === "(") {
    return mistake("an operator is missing", `${before.trimEnd()} * ${formula.slice(token.start)}`);
  }
  if (token.text === ",") return mistake("only prev takes a second argument", "prev(revenue, 2)");
  const isSecondComparison = tokens.slice(0, index).some(({ type, text }) => type === "symbol" && /[<>]/.test(text));
  if (isSecondComparison) return mistake("a condition has one comparison", CONDITION_EXAMPLE);
  return mistake(`'${token.text}' compares, but a number is wanted here`, GENERAL_EXAMPLE);
}
