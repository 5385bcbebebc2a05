import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readExpression } from "../../../src/figures/formula/evaluate.ts";
import { TYPED, writeExpression } from "../../../src/figures/formula/expression.ts";
import { parseCondition, parseFormula } from "../../../src/figures/formula/parse.ts";
import { FormulaError } from "../../../src/figures/formula/tokens.ts";
import { METRICS, namesOf, parseMetric } from "../../../src/figures/metrics.ts";
import { workingOf } from "../../../src/figures/working.ts";
import { report } from "./reports.ts";

const sources = { reports: [report("2024a4", { "2024a4": { revenue: 7, net_profit: -3 } })], restated: false };
const read = (expression) => readExpression(sources, expression, "2024a4", "reported");

function errorOf(text, parse = parseFormula) {
  try {
    parse(text);
  } catch (error) {
    if (error instanceof FormulaError) return error;
    throw error;
  }
}

it.each([
  ["1 + 2 * 3", 7],
  ["8 / 4 / 2", 1],
  ["8 - 4 - 2", 2],
  ["2 ^ 3 ^ 2", 512],
  ["-2 ^ 2", -4],
  ["2 ^ -1", 0.5],
  ["abs(1 - 3) * -(2)", -4],
  ["1.1亿 + 2万 + 3K + 4m + 0.5B + 1e2", 614_023_100],
  ["（1＋2）×4÷2", 6],
  ["0.3 - 0.1 - 0.2", 0],
  ["净利率 2 = 营业收入 − 净利润", 10],
])("reads %s as %d", (text, value) => {
  expect(read(parseFormula(text).expression).value).toBe(value);
});

it.each([
  ["(revenue - capex", 17, "never closed", "(revenue - capex)"],
  ["revenue)", 8, "closes nothing", "revenue"],
  ["revenue ** 2", 10, "'^'", "revenue ^ 2"],
  ["revenue / 1,000,000", 12, "thousands", "revenue / 1000000"],
  ["net income / total assets", 5, "square brackets", "[net income] / [total assets]"],
  ["revenue cost_of_revenue", 9, "operator is missing", "revenue / cost_of_revenue"],
  ["2 (revenue)", 3, "operator is missing", "2 * (revenue)"],
  ['"Prepaids" / 2', 1, "square brackets", "[Prepaids] / 2"],
  ["mentions(tariff)", 10, "in quotes", 'mentions("tariff")'],
  ["growht(revenue)", 1, "not one of the functions", "growth(total_assets)"],
  ["prev(revenue, 1.5)", 15, "whole years", "prev(revenue, 2)"],
  ["revenue +", 10, "ends where a value", undefined],
  ["revenue; drop", 8, "';' has no meaning", undefined],
  ["revenue > 5", 9, "compares", undefined],
  ["1e999", 1, "too large", undefined],
  [`${"(".repeat(30)}1${")".repeat(30)}`, 22, "nested", undefined],
  ["avg(avg(avg(avg(ppe))))", 13, "nested", undefined],
  [`1${"+1".repeat(250)}`, 501, "longer than 500", undefined],
])("refuses %s at %d, with an example that it reads", (text, position, cause, example) => {
  const error = errorOf(text);
  expect(error).toMatchObject({ position, message: expect.stringContaining(cause), ...(example && { example }) });
  expect(errorOf(error.example)).toBeUndefined();
});

it.each([
  ["gross_margin > 40%", "gross_margin > 40"],
  ["roe", "roe > 0"],
  ["roe > 5 and roa > 2", "roe > 5"],
  ["1 < roe < 5", "gross_margin > 40"],
])("refuses the condition %s", (text, example) => {
  expect(errorOf(text, parseCondition)).toMatchObject({ example });
});

it("gives every name of a standard metric one meaning", () => {
  for (const metric of METRICS) {
    const { english, chinese, aliases } = namesOf(metric);
    for (const name of [metric, english, chinese, ...aliases]) expect(parseMetric(name), name).toBe(metric);
  }
  expect(["-revenue", "revenue - growth", "constructor"].map(parseMetric)).toEqual([undefined, undefined, undefined]);
});

describe("any formula", () => {
  const { formula } = fc.letrec((tie) => ({
    formula: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("revenue", "net_profit", "2", "0.5", "100"),
      fc.tuple(tie("formula"), fc.constantFrom(..."+-*/^"), tie("formula")).map((parts) => parts.join(" ")),
      fc.tuple(fc.constantFrom("", "-", "abs"), tie("formula")).map(([before, inside]) => `${before}(${inside})`),
    ),
  }));

  it("is written as text that reads back the same", () => {
    const property = fc.property(formula, (text) => {
      const { expression } = parseFormula(text);
      expect(parseFormula(writeExpression(expression, TYPED)).expression).toEqual(expression);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("has a spreadsheet expression with the same value", () => {
    const property = fc.property(formula, (text) => {
      const reading = read(parseFormula(text).expression);
      if (reading.kind === "gap") return;
      const { expression, inputs } = workingOf(reading);
      // A spreadsheet reads -a^b and a^b^c otherwise than we do, so neither may be left to it.
      expect(expression).not.toMatch(/(^|[(*/^+-])-[\d.{}]+\^|\^[\d.{}]+\^/);
      const filled = expression.replace(/\{(\d+)\}/g, (_, index) => `(${inputs[index].value})`);
      expect(read(parseFormula(filled).expression).value).toBe(reading.value);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("is read, or refused at a position within it", () => {
    const piece = fc.constantFrom(
      ..."()[]\"'+-*/^,=<>%. 1万é😀",
      "prev",
      "mentions",
      "revenue",
      "营业收入",
      "__proto__",
    );
    const property = fc.property(fc.string({ unit: piece, maxLength: 12 }), (text) => {
      for (const parse of [parseFormula, parseCondition]) {
        const { position = 1 } = errorOf(text, parse) ?? {};
        expect(position >= 1 && position <= text.length + 1).toBe(true);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
