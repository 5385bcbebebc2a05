import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readPages } from "../../../scripts/ingest/readers/read-paths.ts";
import { PACKAGE_ROOT } from "../../../scripts/server/package.ts";
import { analyse } from "../../../src/extract/analyse.ts";

const SAMPLES = join(PACKAGE_ROOT, "scripts/samples");
const ALWAYS_PRINTED = [
  "revenue",
  "cost_of_revenue",
  "operating_profit",
  "net_profit",
  "net_profit_attributable",
  "basic_eps",
  "total_assets",
  "total_liabilities",
  "total_equity",
  "cash_and_equivalents",
  "operating_cash_flow",
];

it.each([
  ["CN-A", "999001", 9, [...ALWAYS_PRINTED, "rd_expense"]],
  ["HK", "99001", 5, ALWAYS_PRINTED],
  ["US", "SAMPLE", 9, [...ALWAYS_PRINTED, "rd_expense"]],
])(
  "the %s samples balance, and every comparative agrees with its own report",
  async (market, stockCode, count, metrics) => {
    const files = readdirSync(SAMPLES).filter((file) => file.startsWith(market) && file.endsWith(".pdf"));
    expect(files).toHaveLength(count);
    const printings = new Map();
    for (const file of files) {
      const reportType = file.slice(-10, -4);
      const { figures } = analyse(await readPages(join(SAMPLES, file)), { market, stockCode, reportType });
      const lines = figures.filter(({ metric, isQuarter }) => !metric.startsWith("row:") && !isQuarter);
      const own = Object.fromEntries(
        lines.filter((line) => line.period === reportType).map((l) => [l.metric, l.value]),
      );
      expect(Object.keys(own), file).toEqual(expect.arrayContaining(metrics));
      expect(own.total_liabilities + own.total_equity).toBeCloseTo(own.total_assets, 2);
      for (const { metric, period, value } of lines) {
        printings.set(`${period} ${metric}`, [...(printings.get(`${period} ${metric}`) ?? []), value]);
      }
    }
    const printedAgain = [...printings].filter(([, values]) => values.length > 1);
    expect(printedAgain.length).toBeGreaterThanOrEqual(2 * metrics.length);
    for (const [name, values] of printedAgain) expect(new Set(values).size, name).toBe(1);
  },
);

it("each sample PDF prints its text, so none was left behind by a change to it", async () => {
  const texts = join(PACKAGE_ROOT, "scripts/dev/samples");
  const wording = (text) => text.replace(/\s/g, "").replaceAll("—", "-");
  for (const file of readdirSync(texts).filter((name) => name.endsWith(".txt"))) {
    const pages = await readPages(join(SAMPLES, file.replace(".txt", ".pdf")));
    const printed = pages.map((page) => page.text).join("");
    expect(wording(printed), file).toBe(wording(readFileSync(join(texts, file), "utf8")));
  }
});
