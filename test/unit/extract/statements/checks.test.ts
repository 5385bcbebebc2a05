import fc from "fast-check";
import { expect, it } from "vitest";
import { readLines } from "../../../../src/extract/statements/from-rows.ts";
import { keyOf } from "../../../../src/extract/statements/labels.ts";

// Each case is a statement of small amounts, where chance agreement is likeliest. Its last number is the one checked.
type Sketch = (terms: number[]) => { rows: [label: string, value: number | "checked"][]; right: number };
const sum = (terms: number[]) => terms.reduce((a, b) => a + b);

const STEPS = [
  "Income tax expense",
  "Equity in earnings",
  "Loss on disposal",
  "Other items",
  "Share of joint ventures",
  "Extraordinary gain",
];
const afterTax =
  (count: number): Sketch =>
  (terms) => ({
    rows: [
      ["Income before income taxes", 600],
      ...STEPS.slice(0, count).map((label, at) => [label, terms[at]] as [string, number]),
      ["Net income", "checked"],
    ],
    right: 600 - 2 * terms[0] + sum(terms.slice(0, count)),
  });

const CHECKS: [name: string, statement: string, metric: string, sketch: Sketch][] = [
  ["net profit after four rows", "income_statement", "net_profit", afterTax(4)],
  ["net profit after six rows", "income_statement", "net_profit", afterTax(6)],
  [
    "the owners' share",
    "income_statement",
    "net_profit_attributable",
    ([a, b]) => ({
      rows: [
        ["Net income", 600],
        ["Attributable to noncontrolling interests", a],
        ["Attributable to redeemable noncontrolling interests", b],
        ["Net income attributable to Fictive", "checked"],
      ],
      right: 600 - a - b,
    }),
  ],
  [
    "income tax",
    "income_statement",
    "income_tax",
    ([a]) => ({
      rows: [
        ["Income before income taxes", 600],
        ["Income tax expense", "checked"],
        ["Net income", 600 - a],
      ],
      right: a,
    }),
  ],
  [
    "cost of revenue",
    "income_statement",
    "cost_of_revenue",
    ([a]) => ({
      rows: [
        ["Revenue", 900],
        ["Cost of sales", "checked"],
        ["Gross profit", 900 - a],
      ],
      right: a,
    }),
  ],
  [
    "a cost in parts",
    "income_statement",
    "cost_of_revenue",
    ([a, b, c]) => ({
      rows: [
        ["Revenue", 900],
        ["Cost of products", a],
        ["Cost of services", "checked"],
        ["Marketing", c],
        ["Operating income", 900 - a - b - c],
      ],
      right: b,
    }),
  ],
  [
    "liabilities",
    "balance_sheet",
    "total_liabilities",
    ([a, b, c]) => ({
      rows: [
        ["Total assets", 900],
        ["Total liabilities", "checked"],
        ["Redeemable interests", a],
        ["Preferred stock", b],
        ["Total equity", c],
      ],
      right: 900 - a - c,
    }),
  ],
  [
    "operating cash flow",
    "cash_flow",
    "operating_cash_flow",
    ([a, b, c, d]) => ({
      rows: [
        ["Net cash from operating activities", "checked"],
        ["Net cash from investing activities", -a],
        ["Net cash from financing activities", -b],
        ["Cash from discontinued operations", c],
        ["Effect of exchange rates", d],
        ["Net increase in cash", 500 - a - b + c + d],
      ],
      right: 500,
    }),
  ],
];

it.each(CHECKS)("lets few wrong figures pass the check of %s", (_, statement, metric, sketch) => {
  const passes = (terms: number[], checked?: number) => {
    const { rows: printed, right } = sketch(terms);
    const rows = printed.map(([label, amount], at) => {
      const value = amount === "checked" ? (checked ?? right) : amount;
      const cell = { page: 1, row: at, column: 0, length: 1, value };
      return {
        at,
        label,
        key: keyOf(label),
        isHeading: false,
        page: 1,
        text: label,
        cell,
        unit: "USD",
        value,
        step: 1,
        isEverNegative: false,
      };
    });
    const columns = new Map([["2024a4", { period: "2024a4", rows }]]);
    return "value" in readLines({ [statement]: { page: 1, columns } }, "US")("2024a4")[metric];
  };
  const uniform = (min: number, max: number) => fc.noBias(fc.integer({ min, max }));
  const trials = fc.sample(fc.tuple(fc.array(uniform(10, 150), { minLength: 6, maxLength: 6 }), uniform(1, 1000)), {
    seed: 1,
    numRuns: 300,
  });
  const share = (passed: unknown[]) => passed.length / trials.length;
  expect(share(trials.filter(([terms]) => passes(terms)))).toBeGreaterThan(0.9);
  expect(share(trials.filter(([terms, random]) => passes(terms, random)))).toBeLessThan(0.04);
});
