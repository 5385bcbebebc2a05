import fc from "fast-check";
import { expect, it } from "vitest";
import { compareReportTypes, MARKETS, parseReportType, parseStockCode } from "../../../src/core/identifiers.ts";

it.each([
  ["700", "HK", "00700"],
  ["0700.HK", "HK", "00700"],
  ["000001.SZ", "CN-A", "000001"],
  ["sh600519", "CN-A", "600519"],
  ["1", "CN-A", "000001"],
  ["６００５１９", "CN-A", "600519"],
  ["aapl", "US", "AAPL"],
  ["BRK.B", "US", "BRK-B"],
  ["brk/b", "US", "BRK-B"],
  ["AAPL.US", "US", "AAPL"],
  ["0700.HK", "CN-A", undefined],
  ["600519", "HK", undefined],
  ["700", "US", undefined],
])("reads the code %s in %s as %s", (text, market, code) => {
  expect(parseStockCode(text, market)).toBe(code);
});

it.each([
  ["2024a4", ["2024A4", "2024", "FY2024", "FY 2024", "2024年报", "2024年年度报告", "2024 annual report"]],
  [
    "2025h2",
    ["2025q2", "2025h1", "2025-H2", "Q2 2025", "H1 2025", "1H2025", "2Q FY2025", "2025年半年度报告", "2025中报"],
  ],
  ["2025q1", ["2025Q1", "FY2025 Q1", "1Q2025", "2025年第一季度报告"]],
  ["2025q3", ["2025 q3", "3Q 2025", "2025年三季报"]],
  [undefined, ["2024q4", "H2 2025", "2H2025", "4Q2024", "24", "2024/2025", "latest", "2024a1", ""]],
])("reads as %s the report types %j", (reportType, texts) => {
  expect(texts.map(parseReportType)).toEqual(texts.map(() => reportType));
});

it("orders reports by their periods' ends", () => {
  expect(["2025q1", "2024a4", "2024q3", "2024h2"].sort(compareReportTypes)).toEqual([
    "2024h2",
    "2024q3",
    "2024a4",
    "2025q1",
  ]);
});

it("reads its own spelling of any code as the same code", () => {
  const text = fc.string({ unit: fc.constantFrom(..."019aB.-/", "sh", ".HK", ".US"), maxLength: 6 });
  fc.assert(
    fc.property(text, fc.constantFrom(...MARKETS), (typed, market) => {
      const code = parseStockCode(typed, market);
      expect(code && parseStockCode(code, market)).toBe(code);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
