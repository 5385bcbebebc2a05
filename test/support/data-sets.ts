const READER = "http://localhost:8787/read/0123456789abcdef0123456789abcdef0123";
const at = (row, column = 30) => ({ document: "doc_0123456789ab", page: 7, row, column, length: 5 });
const printed = (label, row, column) => ({ kind: "printed", label, citation: at(row, column) });
const input = (label, value, row, column) => ({ label, value, unit: "USD", citation: at(row, column) });
const margin = (revenue, cost, column) => ({
  kind: "computed",
  formula: "(Revenue − Cost of revenue) / Revenue",
  expression: "({0}-{1})/{0}*100",
  inputs: [input("Net sales", revenue, 3, column), input("Cost of sales", cost, 4, column)],
});

/** Figures of a fictional company: printed, restated, computed and missing. */
export const CITED_DATA = {
  title: "Example Tea: key figures",
  categoryKind: "periods",
  categories: ["FY2023", "FY2024"],
  notes: ["FY2023 revenue was restated."],
  warnings: ["The fiscal year ends in June."],
  documents: {
    doc_0123456789ab: { company: "Example Tea", kind: "periodic_report", reportType: "2024a4", readerUrl: READER },
  },
  series: [
    {
      name: "Revenue",
      unit: "USD",
      values: [1_200_000_000, 1_500_000_000],
      provenance: [
        { ...printed("Net sales", 3, 40), restatement: { ...input("Net sales", 1_190_000_000, 9, 40), isLater: true } },
        printed("Net sales", 3, 30),
      ],
    },
    {
      name: "Gross margin",
      unit: "%",
      values: [41.6667, 40],
      provenance: [margin(1_200_000_000, 700_000_000, 40), margin(1_500_000_000, 900_000_000, 30)],
    },
    {
      name: "Basic EPS",
      unit: "USD/share",
      values: [null, -1.5],
      provenance: [{ kind: "missing", reason: "No such row is printed." }, printed("Basic", 12, 30)],
    },
  ],
};
