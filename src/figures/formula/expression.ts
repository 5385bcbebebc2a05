import type { Term } from "../terms.ts";

export type Operator = "+" | "-" | "*" | "/" | "^";

/** These read their argument in more than one period. */
export const PERIOD_FUNCTIONS = ["prev", "avg", "growth", "qoq"] as const;
export type PeriodFunction = (typeof PERIOD_FUNCTIONS)[number];

export type Expression =
  | { type: "number"; value: number }
  | { type: "term"; term: Term }
  | { type: "mentions"; keyword: string }
  | { type: "negate" | "abs" | "avg" | "growth" | "qoq"; operand: Expression }
  | { type: "prev"; operand: Expression; years: number }
  | { type: "operation"; operator: Operator; left: Expression; right: Expression };

export type Comparison = ">" | ">=" | "<" | "<=" | "=" | "!=";

export interface Condition {
  left: Expression;
  comparison: Comparison;
  right: Expression;
}

/** The expression and everything within it. A built-in ratio is not opened. */
export function partsOf(expression: Expression): Expression[] {
  if (expression.type === "operation") return [expression, ...partsOf(expression.left), ...partsOf(expression.right)];
  return "operand" in expression ? [expression, ...partsOf(expression.operand)] : [expression];
}

/** The expression with each of its terms replaced. */
export function replaceTerms(expression: Expression, replace: (term: Term) => Expression): Expression {
  const within = (part: Expression): Expression => replaceTerms(part, replace);
  if (expression.type === "operation")
    return { ...expression, left: within(expression.left), right: within(expression.right) };
  if ("operand" in expression) return { ...expression, operand: within(expression.operand) };
  return expression.type === "term" ? replace(expression.term) : expression;
}

/** Higher binds tighter. */
export const PRECEDENCE = { "+": 1, "-": 1, "*": 2, "/": 2, negate: 3, "^": 4, atom: 5 };

/** How the parts of a formula are shown: as they are typed, or in a reader's words. */
export interface Notation {
  term(term: Term): string;
  operator(operator: Operator): string;
  call(name: PeriodFunction | "abs" | "mentions", argument: string, years?: number): string;
}

function precedenceOf(expression: Expression): number {
  if (expression.type === "operation") return PRECEDENCE[expression.operator];
  return expression.type === "negate" ? PRECEDENCE.negate : PRECEDENCE.atom;
}

/** The expression as text, with only the brackets that it needs. */
export function writeExpression(expression: Expression, notation: Notation): string {
  const write = (part: Expression, minPrecedence = 0): string => {
    const text = writeExpression(part, notation);
    return precedenceOf(part) < minPrecedence ? `(${text})` : text;
  };
  switch (expression.type) {
    case "number":
      return String(expression.value);
    case "term":
      return notation.term(expression.term);
    case "mentions":
      return notation.call("mentions", expression.keyword);
    case "negate":
      return notation.operator("-") + write(expression.operand, PRECEDENCE.atom);
    case "prev":
      return notation.call("prev", write(expression.operand), expression.years);
    case "operation": {
      const { operator, left, right } = expression;
      const own = PRECEDENCE[operator];
      // Both `a - (b - c)` and `(a ^ b) ^ c` keep their brackets.
      return `${write(left, operator === "^" ? own + 1 : own)} ${notation.operator(operator)} ${write(right, own + 1)}`;
    }
    default:
      return notation.call(expression.type, write(expression.operand));
  }
}

/** The formula language itself: what this writes, the parser reads back. */
export const TYPED: Notation = {
  term: (term) => (term.type === "row" ? `[${term.text}]` : term.metric),
  operator: (operator) => (operator === "-" ? "−" : operator),
  call(name, argument, years = 1) {
    if (name === "mentions") return `mentions("${argument}")`;
    return years === 1 ? `${name}(${argument})` : `${name}(${argument}, ${years})`;
  },
};
