import type { Market } from "../../../../src/core/identifiers.ts";
import { isLineMetric } from "../../../../src/core/metrics/index.ts";
import type { Page } from "../../../../src/core/page.ts";
import { analyse } from "../../../../src/extract/analyse.ts";

const widthOf = (text: string) => [...text].reduce((sum, character) => sum + (character > "⹿" ? 10 : 5), 0);
const rightEdgeOf = (column: number) => 300 + 110 * column;

/**
 * Sets a sketch as a PDF would: `---` parts pages and `|` parts cells. The first cell is flush left and the others
 * flush right in their columns. An empty cell prints nothing, and `<` centres the cell before it over both columns.
 */
export function typeset(sketch: string): Page[] {
  return sketch.split(/^\s*---$/m).map((page) => {
    const lines = page.split("\n").filter((line) => line.trim() !== "");
    const rows = lines.map((line) =>
      line
        .trim()
        .split("|")
        .flatMap((text, column, all) => {
          if (text === "" || text === "<") return [];
          const spanned = [...all.slice(column + 1), ""].findIndex((cell) => cell !== "<");
          const centre = (rightEdgeOf(column) + rightEdgeOf(column + spanned)) / 2 - 25;
          const right = spanned ? centre + widthOf(text) / 2 : rightEdgeOf(column);
          const edges = column === 0 ? [40, Math.min(320, 40 + widthOf(text))] : [right - widthOf(text), right];
          return [{ text, edges: edges.map(Math.round) }];
        }),
    );
    return {
      text: rows.map((cells) => cells.map(({ text }) => text).join("\t")).join("\n"),
      layout: rows.map((cells, at) => [40 + 14 * at, 10, ...cells.flatMap(({ edges }) => edges)]),
    };
  });
}

/** The lines of which most sketches state every one that may be returned. */
export const HEADLINES = [
  ...[
    "revenue",
    "cost_of_revenue",
    "operating_profit",
    "rd_expense",
    "net_profit",
    "net_profit_attributable",
    "basic_eps",
  ],
  ...["total_assets", "total_liabilities", "total_equity", "cash_and_equivalents", "operating_cash_flow"],
];

/** Analyses a sketch. `own`, `valuesOf` and `reasons` have the headlines by name, and `lines` and `whyNot` every line. */
export function study(report: `${Market} ${string}`, sketch: string | Page[]) {
  const [market, reportType] = report.split(" ") as [Market, string];
  const analysis = analyse(typeof sketch === "string" ? typeset(sketch) : sketch, { market, reportType });
  const linesOf = (period: string, isQuarter?: true) =>
    Object.fromEntries(
      analysis.figures
        .filter((figure) => figure.period === period && figure.isQuarter === isQuarter && isLineMetric(figure.metric))
        .map(({ metric, value }) => [metric, value]),
    );
  const headlines = <T>(all: Record<string, T>) =>
    Object.fromEntries(Object.entries(all).filter(([metric]) => HEADLINES.includes(metric)));
  const whyNot = Object.fromEntries(analysis.missing.map(({ metric, reason }) => [metric, reason]));
  return {
    ...analysis,
    lines: linesOf(reportType),
    linesOf,
    whyNot,
    own: headlines(linesOf(reportType)),
    valuesOf: (period: string) => headlines(linesOf(period)),
    reasons: headlines(whyNot),
    figure: (metric: string) =>
      analysis.figures.find((figure) => figure.metric === metric && figure.period === reportType && !figure.isQuarter),
    pages: Object.fromEntries(analysis.outline.statements.map(({ kind, page, lastPage }) => [kind, [page, lastPage]])),
  };
}
