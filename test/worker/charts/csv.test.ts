import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { readCsv } from "../../../src/charts/csv/read-csv.ts";
import { Refusal } from "../../../src/core/refusal.ts";
import { failure } from "../../support/worker.ts";
import { draw, save } from "./support.ts";

async function read(csv) {
  const { data_id, warnings = [] } = await save({ csv });
  const { data, values } = await draw("createLineChart", { data_id });
  return { ...data, names: data.series.map(({ name }) => name), values, warnings };
}

const TABLE = {
  categories: ["North", "South"],
  names: ["Sales", "Profit"],
  values: [
    [1234.5, 980],
    [-20, null],
  ],
};

describe("saveChartData's csv", () => {
  it.each([
    ["plain", "Region,Sales,Profit\nNorth,1234.5,-20\nSouth,980,"],
    ["from Excel", '\uFEFFsep=,\r\nRegion,Sales,Profit,\r\nNorth,"1,234.50",(20),\r\n,,,\r\nSouth,980,,\r\n'],
    ["pasted", "\tSales\tProfit\nNorth\t$ 1,234.50\t−20\nSouth\t980\t\n"],
    ["with decimal commas", "Region;Sales;Profit\nNorth;1.234,5;-20\nSouth;980;"],
    ["under a title", "Results\n\nRegion,Sales,Profit\nNorth,1234.5,-20\nSouth,980,"],
    ["in Markdown", "| Region | Sales | Profit |\n|---|--:|--:|\n| North | 1,234.5 | -20 |\n| South | 980 | |"],
    ["in a code fence", "```csv\nRegion,Sales,Profit\nNorth,1234.5,-20\nSouth,980,\n```"],
    ["in full width", "Region，Sales，Profit\nNorth，１２３４．５，（20）\nSouth，980，"],
  ])("is read the same %s", async (_, csv) => {
    expect(await read(csv)).toMatchObject({ ...TABLE, warnings: [] });
  });

  it.each([
    ["Sales,Profit,Region\n1234.5,-20,North\n980,,South", "taken from column 'Region'"],
    ["#,Region,Sales,Profit\n1,North,1234.5,-20\n2,South,980,", "row numbers: column '#'"],
    ["Region,Sales,Profit,Remarks\nNorth,1234.5,-20,checked\nSouth,980,,", "column 'Remarks'"],
  ])("says how it found the values in %j", async (csv, warning) => {
    expect(await read(csv)).toMatchObject({
      ...TABLE,
      warnings: expect.arrayContaining([expect.stringContaining(warning)]),
    });
  });

  it("keeps a percent sign as the unit, years as labels, and a title", async () => {
    expect(await read("Margins\nYear,Gross,Note\n2024,12.5%,old\n2025,(3%),new")).toMatchObject({
      title: "Margins",
      xAxisName: "Year",
      categories: ["2024", "2025"],
      series: [{ name: "Gross", unit: "%", values: [12.5, -3] }],
    });
  });

  it("keeps a blank cell of a lone column as a gap", async () => {
    expect((await read("Hours\n3\n\n5\n\n")).values).toEqual([[3, null, 5]]);
  });

  it.each([
    ["Item\tSales\nA\t1,234", "read as 1234. If it means 1.234"],
    ["Item,Sales\nA,1\nB,2\nTotal,3", "'Total' is kept"],
  ])("warns of what may be meant otherwise in %j", async (csv, warning) => {
    expect((await save({ csv })).warnings).toEqual([expect.stringContaining(warning)]);
  });

  it.each([
    ["Item,Sales\nA,1\nB,N/A", "'N/A' in row 3 of column 'Sales'"],
    ["Price,Size\n5,1.2B\n7,3B", "'1.2B' in row 2"],
    ["Year,Region,Sales\n2024,North,1\n2024,South,2", "'North' in row 2 of column 'Region'"],
    ["Item,Sales\nA,1,234", "3 cells in row 2"],
    ["Item,Sales,Profit\nA,1,2\nB,3", "2 cells in row 3"],
    ["Item;Sales\nA;1.234", "could be 1.234 or 1234"],
    ["Item\tSales\nA\t1.5\nB\t2,5", "mixes decimal marks"],
    ["Item,Sales\nA,12%\nB,7", "mixes units"],
    ["A,1\nB,2", "no header"],
    ['Item,Sales\n"A,1\nB,2', "never closed"],
    ["Item,Sales", "at least one row"],
    ["Item,Sales\nA,", "only gaps"],
  ])("is refused with the cause in %j", async (csv, cause) => {
    expect((await failure("saveChartData", { csv })).error).toContain(cause);
  });

  it("is refused beside arrays", async () => {
    const { error } = await failure("saveChartData", { csv: "A,B\nx,1", series_data: [[1]] });
    expect(error).toContain("'series_data' is given beside 'csv'");
  });
});

describe("any table", () => {
  const SEEDED = { seed: 5, numRuns: 300 };
  const label = fc.string({ unit: fc.constantFrom(...'ab 7,;|"é中'), maxLength: 6 }).map((text) => `R${text}x`);
  const amount = fc.option(fc.integer({ min: -2e9, max: 2e9 }).map((cents) => cents / 100));
  const rows = fc.array(fc.tuple(label, amount, amount), { minLength: 1, maxLength: 6 });
  const habit = fc.record({
    locale: fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN"),
    useGrouping: fc.boolean(),
    brackets: fc.boolean(),
    delimiter: fc.constantFrom(",", ";", "\t"),
    newline: fc.constantFrom("\n", "\r\n"),
    quotes: fc.boolean(),
  });

  it("gives back its values, however a spreadsheet writes them", () => {
    const holds = (table, { locale, useGrouping, brackets, ...format }) => {
      const numbers = new Intl.NumberFormat(locale, { useGrouping, minimumFractionDigits: 2 });
      const write = (value) => (brackets && value < 0 ? `(${numbers.format(-value)})` : numbers.format(value));
      const body = table.map(([name, ...values]) => [name, ...values.map((value) => value && write(value))]);
      const { data } = readCsv(Papa.unparse([["Item", "Sales", "Profit"], ...body], format));
      const columns = [0, 1, 2].map((position) => table.map((row) => row[position]));
      expect([data.categories, ...data.series.map(({ values }) => values)]).toEqual(columns);
    };
    fc.assert(fc.property(rows, habit, holds), SEEDED);
  });

  it("is read as a rectangle of numbers and gaps, or refused", () => {
    const piece = fc.constantFrom(...'12,,.;\t\n\n"%(-a|', "e99", "\n1,2");
    const holds = (text) => {
      try {
        const { categories, series } = readCsv(`Item,Sales\n${text}`).data;
        for (const { values } of series) {
          expect(values).toHaveLength(categories.length || values.length);
          expect(values.filter((value) => value !== null && !Number.isFinite(value))).toEqual([]);
        }
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    };
    fc.assert(fc.property(fc.string({ unit: piece }), holds), SEEDED);
  });
});
