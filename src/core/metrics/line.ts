export type LineStatement = "income_statement" | "balance_sheet" | "cash_flow" | "key_figures";

/** A standard line of the statements: what it is called, what it means and how issuers print it. */
export interface StatementLine {
  /** The names that results and charts show. */
  english: string;
  chinese: string;
  /** Other names that a caller may type, and that can mean nothing else. */
  aliases: string[];
  /** Where it is printed. `statementOf` has the one exception by market. */
  statement: LineStatement;
  /** A flow covers a period and a balance stands at its end. An amount per share is never added or subtracted. */
  kind: "flow" | "balance" | "per_share";
  /**
   * `signed`: a loss, deficit or net outflow is negative.
   * `cost`: a cost or payment is positive however the statement prints it, so only a credit is negative.
   */
  sign: "signed" | "cost";
  definition: string;
  /**
   * Regular expressions, one of which matches the whole of a label that prints the line. The label is in lower case
   * and Simplified Chinese, and has only its letters. Spaces in a wording are there to be read, and are ignored.
   */
  wordings?: string[];
  /** US GAAP and IFRS concepts that tag the line in inline XBRL, the best first. */
  concepts?: string[];
}
