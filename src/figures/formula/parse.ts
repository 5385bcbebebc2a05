/**
 * The formula grammar, by recursive descent:
 *
 *   formula   = [name "="] sum
 *   condition = sum comparison sum
 *   sum       = product {("+" | "-") product}
 *   product   = signed {("*" | "/") signed}
 *   signed    = ("-" | "+") signed | atom ["^" signed]
 *   atom      = number | name | "[" label "]" | function "(" arguments ")" | "(" sum ")"
 */
import { closest } from "fastest-levenshtein";
import { termOf } from "../terms.ts";
import { type Comparison, type Condition, type Expression, type Operator, PERIOD_FUNCTIONS } from "./expression.ts";
import { unexpectedToken } from "./mistakes.ts";
import { FormulaError, GENERAL_EXAMPLE, numberOf, type Token, tokenize } from "./tokens.ts";

export const MAX_FORMULA_LENGTH = 500;
const MAX_DEPTH = 20;
/** Each level can double the figures that are read. */
const MAX_PERIOD_FUNCTION_DEPTH = 3;
const MAX_YEARS_BACK = 10;

const FUNCTIONS = [...PERIOD_FUNCTIONS, "abs", "mentions"] as const;

const COMPARISONS: Record<string, Comparison> = {
  ">": ">",
  ">=": ">=",
  "≥": ">=",
  "<": "<",
  "<=": "<=",
  "≤": "<=",
  "=": "=",
  "==": "=",
  "!=": "!=",
  "<>": "!=",
  "≠": "!=",
};

class Parser {
  private readonly text: string;
  private readonly tokens: Token[];
  private index = 0;
  private depth = 0;
  private periodFunctionDepth = 0;

  constructor(text: string) {
    if (text.length > MAX_FORMULA_LENGTH) {
      throw new FormulaError(MAX_FORMULA_LENGTH, `it is longer than ${MAX_FORMULA_LENGTH} characters`, GENERAL_EXAMPLE);
    }
    this.text = text;
    this.tokens = tokenize(text);
  }

  formula(): { name?: string; expression: Expression } {
    const equals = this.tokens.findIndex(({ type, text }) => type === "symbol" && text === "=");
    const words = this.tokens.slice(0, Math.max(equals, 0));
    const isNamed = words.length > 0 && words.every(({ type }) => type !== "symbol");
    if (isNamed) this.index = equals + 1;
    const expression = this.sum();
    if (this.next.type !== "end") throw this.unexpected("an operator");
    const name = isNamed ? words.map(({ text }) => text).join(" ") : "";
    return name ? { name, expression } : { expression };
  }

  condition(): Condition {
    const left = this.sum();
    const symbol = this.take(...Object.keys(COMPARISONS));
    if (!symbol) throw this.unexpected("a comparison");
    const right = this.sum();
    if (this.next.type !== "end") throw this.unexpected("an operator");
    return { left, comparison: COMPARISONS[symbol] as Comparison, right };
  }

  private get next(): Token {
    return this.tokens[this.index] as Token;
  }

  /** Moves past the next token when it is one of these symbols. */
  private take<Text extends string>(...symbols: Text[]): Text | undefined {
    const symbol = this.next.type === "symbol" ? symbols.find((text) => text === this.next.text) : undefined;
    if (symbol) this.index++;
    return symbol;
  }

  private unexpected(expected: Parameters<typeof unexpectedToken>[3]): FormulaError {
    return unexpectedToken(this.text, this.tokens, this.index, expected);
  }

  private chain(operators: Operator[], operand: () => Expression): Expression {
    let left = operand();
    for (let operator = this.take(...operators); operator; operator = this.take(...operators)) {
      left = { type: "operation", operator, left, right: operand() };
    }
    return left;
  }

  private sum(): Expression {
    return this.chain(["+", "-"], () => this.chain(["*", "/"], () => this.signed()));
  }

  private signed(): Expression {
    if (this.depth++ > MAX_DEPTH) {
      throw new FormulaError(this.next.start, `it is nested more than ${MAX_DEPTH} deep`, GENERAL_EXAMPLE);
    }
    const sign = this.take("-", "+");
    let expression = sign ? this.signed() : this.atom();
    if (sign === "-") expression = { type: "negate", operand: expression };
    else if (!sign && this.take("^")) {
      expression = { type: "operation", operator: "^", left: expression, right: this.signed() };
    }
    this.depth--;
    return expression;
  }

  private atom(): Expression {
    if (this.take("(")) return this.closed(this.sum());
    const token = this.next;
    const isValue = token.type === "number" || token.type === "name" || (token.type === "label" && token.text !== "");
    if (!isValue) throw this.unexpected("a value");
    this.index++;
    if (token.type === "number") {
      const value = numberOf(token.text);
      if (!Number.isFinite(value)) throw new FormulaError(token.start, "this number is too large", "revenue - 1.5B");
      return { type: "number", value };
    }
    if (token.type === "name" && this.take("(")) return this.closed(this.call(token));
    return { type: "term", term: termOf(token.text, token.type === "label") };
  }

  private closed(expression: Expression): Expression {
    if (!this.take(")")) throw this.unexpected("')'");
    return expression;
  }

  private call({ text, start }: Token): Expression {
    const name = FUNCTIONS.find((known) => known === text.toLowerCase());
    if (!name) {
      const nearest = closest(text.toLowerCase(), FUNCTIONS);
      const example = nearest === "mentions" ? 'mentions("tariff")' : `${nearest}(total_assets)`;
      throw new FormulaError(start, `'${text}' is not one of the functions ${FUNCTIONS.join(", ")}`, example);
    }
    if (name === "mentions") return { type: "mentions", keyword: this.keyword() };
    if (name === "abs") return { type: "abs", operand: this.sum() };
    if (++this.periodFunctionDepth > MAX_PERIOD_FUNCTION_DEPTH) {
      const cause = `${PERIOD_FUNCTIONS.join(", ")} are nested more than ${MAX_PERIOD_FUNCTION_DEPTH} deep`;
      throw new FormulaError(start, cause, "prev(growth(revenue), 2)");
    }
    const operand = this.sum();
    this.periodFunctionDepth--;
    return name === "prev"
      ? { type: name, operand, years: this.take(",") ? this.years() : 1 }
      : { type: name, operand };
  }

  private keyword(): string {
    const { type, text, start } = this.next;
    if (type !== "keyword" || !/[\p{L}\p{N}]/u.test(text)) {
      const example = `mentions("${type === "name" ? text : "tariff"}")`;
      throw new FormulaError(start, "mentions takes one keyword in quotes", example);
    }
    this.index++;
    return text;
  }

  private years(): number {
    const { type, text, start } = this.next;
    const years = type === "number" ? numberOf(text) : 0;
    if (!Number.isInteger(years) || years < 1 || years > MAX_YEARS_BACK) {
      throw new FormulaError(start, `prev goes back 1 to ${MAX_YEARS_BACK} whole years`, "prev(revenue, 2)");
    }
    this.index++;
    return years;
  }
}

/** Reads `quick = (current_assets - inventory) / current_liabilities`, or throws a `FormulaError`. */
export function parseFormula(text: string): { name?: string; expression: Expression } {
  return new Parser(text).formula();
}

/** Reads `gross_margin > 40`, or throws a `FormulaError`. */
export function parseCondition(text: string): Condition {
  return new Parser(text).condition();
}
