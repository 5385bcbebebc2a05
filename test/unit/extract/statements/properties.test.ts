import fc from "fast-check";
import { expect, it } from "vitest";
import { analysisSchema } from "../../../../src/core/analysis.ts";
import { LINE_METRICS } from "../../../../src/core/metrics/index.ts";
import { study } from "./typeset.ts";

const options = { seed: 1, numRuns: 150 };

it("returns a printed amount exactly, in its own year, whichever cell is empty", () => {
  const cents = fc.option(fc.bigInt({ min: -(10n ** 10n), max: 10n ** 10n }), { nil: undefined });
  const unit = fc.constantFrom(["元", 1n] as const, ["千元", 1000n] as const, ["万元", 10_000n] as const);
  const print = (amount?: bigint) =>
    amount === undefined ? "" : (Number(amount) / 100).toLocaleString("en", { minimumFractionDigits: 2 });
  fc.assert(
    fc.property(
      cents,
      cents,
      unit,
      fc.constantFrom("", "5", "七、61", "(3)", "6.12"),
      (own, earlier, [name, times], note) => {
        const report = study(
          "CN-A 2024a4",
          `合并利润表
        单位：${name}
        项目|附注|2024年度|2023年度
        一、营业收入||9,000.00|8,000.00
        二、营业利润|${note}|${print(own)}|${print(earlier)}
        三、利润总额||1,400.00|1,400.00
        减：所得税费用||100.00|90.00
        四、净利润||1,300.00|1,310.00`,
        );
        const expected = (amount?: bigint) => (amount === undefined ? undefined : Number(amount * times) / 100);
        expect(report.own.operating_profit).toBe(expected(own));
        expect(report.valuesOf("2023a4").operating_profit).toBe(expected(earlier));
      },
    ),
    options,
  );
});

it("accounts for each metric once, whatever the pages hold", () => {
  const cell = fc.oneof(
    fc.constantFrom(
      "",
      "<",
      "2024",
      "2023",
      "1,000",
      "(5)",
      "–",
      "0.25",
      "Note",
      "RMB'000",
      "June 31, 2024",
      "9".repeat(400),
    ),
    fc.string(),
  );
  const label = fc.constantFrom(
    "",
    "Revenue",
    "Net income",
    "Total assets",
    "Total equity",
    "Tax liabilities",
    "Basic earnings per share",
    "少数股东损益",
    "(",
  );
  const row = fc.tuple(label, fc.array(cell, { maxLength: 4 })).map(([first, cells]) => [first, ...cells].join("|"));
  const title = fc
    .constantFrom("Consolidated Balance Sheets", "Consolidated Income Statement")
    .map((text) => `${text}\n|2024|2023`);
  const page = fc.tuple(title, fc.array(row, { minLength: 10, maxLength: 30 })).map((lines) => lines.flat().join("\n"));
  fc.assert(
    fc.property(fc.array(page, { maxLength: 3 }), (pages) => {
      const report = study("US 2024a4", pages.join("\n---\n"));
      analysisSchema.parse(report);
      expect([...Object.keys(report.lines), ...Object.keys(report.whyNot)].sort()).toEqual(LINE_METRICS.toSorted());
    }),
    options,
  );
});
