import { join } from "node:path";
import { expect, it } from "vitest";
import { PACKAGE_ROOT } from "../../../scripts/server/package.ts";
import { analyse } from "../../../src/extract/analyse.ts";
import { readPages } from "../../../src/extract/read/read-file.ts";

it.each([
  ["CN-A", "999001", []],
  ["HK", "99001", ["rd_expense"]],
  ["US", "SAMPLE", []],
])("the %s samples balance, and each year's comparatives are the year before", async (market, stockCode, unprinted) => {
  const printings = new Map();
  for (const reportType of ["2023a4", "2024a4", "2025a4"]) {
    const pages = await readPages(join(PACKAGE_ROOT, `scripts/samples/${market}_${stockCode}_${reportType}.txt`));
    const { figures, missing } = analyse(pages, { market, stockCode, reportType });
    expect(missing.map(({ metric }) => metric)).toEqual(unprinted);
    for (const { metric, period, value } of figures) {
      printings.set(`${period} ${metric}`, [...(printings.get(`${period} ${metric}`) ?? []), value]);
    }
    const total = (name) => printings.get(`${reportType} total_${name}`)[0];
    expect(total("liabilities") + total("equity")).toBeCloseTo(total("assets"), 2);
  }
  const printedTwice = [...printings.values()].filter((values) => values.length === 2);
  expect(printedTwice).toHaveLength(2 * (12 - unprinted.length));
  for (const [own, comparative] of printedTwice) expect(comparative).toBe(own);
});
