import fc from "fast-check";
import { expect, it } from "vitest";
import { expressionOf, parseEntry } from "../../../src/figures/entries.ts";
import { readExpression } from "../../../src/figures/formula/evaluate.ts";
import { addReports } from "../../../src/figures/screen/candidates.ts";
import { replayingReader } from "../../../src/figures/screen/replay.ts";
import { MarketAmounts } from "../../../src/library/market-amounts.ts";
import { report } from "./reports.ts";

/** By metric, as the library joins them. A report's copy is its index. */
function amountsOf(figuresByCopy) {
  const lines = new Map();
  for (const [copy, figures] of figuresByCopy.entries()) {
    for (const metric of new Set(figures.map((figure) => figure.metric))) {
      const items = figures
        .filter((figure) => figure.metric === metric)
        .flatMap(({ period, value, currency, label, isQuarter }) => [{ currency, label, isQuarter }, period, value]);
      lines.set(metric, [...(lines.get(metric) ?? []), JSON.stringify([copy, ...items]).slice(1, -1)]);
    }
  }
  return new Map([...lines].map(([metric, rows]) => [metric, new MarketAmounts(metric, [rows.join("\n")])]));
}

it("reads back every figure exactly, whatever its digits, columns and label", () => {
  const value = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((each) => each + 0),
    fc
      .tuple(fc.maxSafeInteger(), fc.nat(6), fc.nat(12))
      .map(([whole, cut, places]) => Math.trunc(whole / 10 ** cut) / 10 ** places + 0),
  );
  const figure = fc.record({
    metric: fc.constant("row:kites"),
    period: fc.constantFrom("2024a4", "2023a4"),
    value,
    currency: fc.constant("USD"),
    label: fc.constantFrom("Kites", 'Kites,"2024a4",1\n2'),
    page: fc.constant(1),
  });
  fc.assert(
    fc.property(fc.array(fc.array(figure, { minLength: 1, maxLength: 2 }), { minLength: 40 }), (rows) => {
      const amounts = amountsOf(rows).get("row:kites");
      expect(rows.map((_, copy) => amounts.figuresOf(copy))).toEqual(rows);
    }),
    { seed: 7, numRuns: 30 },
  );
});

const FORMULAS = [
  ...["gross_margin", "growth(revenue)", "qoq(revenue)", "revenue / cost_of_revenue", "Kites", "-Kites + 0.1"],
  ...["abs(revenue - prev(revenue))", "(revenue / prev(revenue)) ^ (1 / 2)", "revenue ^ (revenue / cost_of_revenue)"],
];

it.each(["reported", "quarter"])("gives each company what a full reading gives it, on the basis %s", (basis) => {
  const value = fc.constantFrom(0, -4, 0.3, 7, 120.55);
  const lines = fc.record({ revenue: value, cost_of_revenue: value, Kites: fc.array(value, { maxLength: 2 }) });
  const printed = fc.record(
    { "2024h2": lines, "2023h2": lines, "2024h2 quarter": lines },
    { requiredKeys: ["2024h2"] },
  );
  const companies = fc.sample(fc.tuple(printed, lines), { seed: 7, numRuns: 300 });
  const candidates = new Map(companies.map((_, index) => [`${index}`, { stockCode: `${index}`, reports: [] }]));
  const add = (reportType, columns) => {
    const figures = columns.map((each) => [...report(reportType, each).figures.values()].flat());
    const copies = columns.map((_, copy) => copy);
    const documents = {
      reportType,
      copies,
      stockCodes: copies.map(String),
      otherKinds: new Map(),
      staleCopies: new Set(),
    };
    addReports(candidates, { documents: [documents], amounts: amountsOf(figures) });
  };
  add(
    "2024h2",
    companies.map(([half]) => half),
  );
  add(
    "2024q1",
    companies.slice(0, 200).map(([, first]) => ({ "2024q1": first })),
  );

  const readerOf = replayingReader("2024h2", basis);
  const outcome = ({ value, unit, reason }) => ({ value, unit, reason });
  let replayed = 0;
  for (const entry of FORMULAS.map(parseEntry)) {
    for (const { reports } of candidates.values()) {
      const expression = expressionOf(entry, reports);
      const reading = readerOf(reports)(expression);
      if (reading.kind === "constant") replayed++;
      expect(outcome(reading)).toEqual(
        outcome(readExpression({ reports, restated: false }, expression, "2024h2", basis)),
      );
    }
  }
  expect(replayed).toBeGreaterThan(50);
});
