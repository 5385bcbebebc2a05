import type { Market } from "../../../../src/core/identifiers.ts";
import type { Page } from "../../../../src/core/page.ts";
import type { Table } from "../../../../src/core/table.ts";
import { readTables } from "../../../../src/extract/tables/read-tables.ts";

const widthOf = (text: string) => [...text].reduce((sum, character) => sum + (character > "⹿" ? 10 : 5), 0);
const rightEdgeOf = (column: number) => 260 + 100 * column;

/**
 * Sets a sketch as a PDF would. `---` parts pages and `|` parts cells. The first cell is flush left, indented by its
 * leading dots, and the others flush right. `<` centres the cell before it over both columns. A line that starts with
 * `^` stands half a line under the one before.
 */
export function print(sketch: string): Page[] {
  return sketch.split(/^\s*---$/m).map((page) => {
    let top = 40;
    const lines = page
      .split("\n")
      .filter((line) => line.trim() !== "")
      .map((line) => {
        const [, half, indent = "", rest = ""] = /^\s*(\^?)(\.*)(.*)/.exec(line) ?? [];
        top += half ? 6 : 15;
        const cells = rest.split("|").flatMap((text, column, all) => {
          if (text === "" || text === "<") return [];
          const spanned = [...all.slice(column + 1), ""].findIndex((cell) => cell !== "<");
          const centre = (rightEdgeOf(column) + rightEdgeOf(column + spanned)) / 2 - 30;
          const right = Math.round(spanned ? centre + widthOf(text) / 2 : rightEdgeOf(column));
          const left = column === 0 ? 40 + 10 * indent.length : right - widthOf(text);
          return [{ text, edges: [left, left + widthOf(text)] }];
        });
        return {
          text: cells.map(({ text }) => text).join("\t"),
          layout: [top, 10, ...cells.flatMap(({ edges }) => edges)],
        };
      });
    return { text: lines.map(({ text }) => text).join("\n"), layout: lines.map(({ layout }) => layout) };
  });
}

export function read(report: `${Market}${string}`, sketch: string | Page[]): Table[] {
  const [market, reportType] = report.split(" ") as [Market, string?];
  return readTables(typeof sketch === "string" ? print(sketch) : sketch, { market, reportType });
}

/** "2024-12-31/12" for a flow, "2024-12-31" for a balance, and "" for an undated column. */
export const periodsOf = (table?: Table) =>
  table?.columns.map(({ periodEnd = "", months }) => (months ? `${periodEnd}/${months}` : periodEnd));

export const headsOf = (table?: Table) => table?.columns.map(({ head }) => head);

/** Each row as "section > label: value unit, value unit". */
export const rowsOf = (table?: Table) =>
  table?.rows.map((row) => {
    const cells = row.cells.map((cell, at) =>
      cell ? `${cell.value} ${table.columns[at]?.unit ?? row.unit ?? "?"}` : "-",
    );
    return `${row.section ? `${row.section} > ` : ""}${row.label}: ${cells.join(", ")}`;
  });
