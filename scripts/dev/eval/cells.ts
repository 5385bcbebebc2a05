import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { Table } from "../../../src/core/table.ts";
import { labelledReportSchema, readCases } from "../shared/corpus.ts";
import { report } from "../shared/measure.ts";
import type { EvalOptions } from "./options.ts";
import { readListedTables } from "./tables.ts";

const labelledCellSchema = z.object({ value: z.number(), periodEnd: z.string(), months: z.number().nullable() });
const caseSchema = labelledReportSchema.extend({
  page: z.number(),
  statement: z.string().nullable(),
  label: z.string(),
  cells: z.array(labelledCellSchema),
});
type LabelledRow = z.infer<typeof caseSchema>;
type LabelledCell = z.infer<typeof labelledCellSchema>;
type Verdict = "right" | "wrong" | "missing";

const TARGETS = { statements: { right: 98, wrong: 0.2 }, "other tables": { right: 85, wrong: 1 } };
const WEEK = 7 * 86_400_000;

const lettersOf = (text: string): string => text.normalize("NFKC").toLowerCase().replace(/\P{L}/gu, "");
const digitsOf = (value: number): string => Math.abs(value).toExponential(11).replace(/e.*/, "");

/**
 * A cell is right when a row with its label has its value in USD under its period. It is wrong when its digits are
 * there with a unit but with another scale, sign or period. Outside the statements a column may be undated.
 */
export function judgeCell(tables: Table[], { page, label, statement }: LabelledRow, expected: LabelledCell): Verdict {
  const ending = lettersOf(label).slice(-12);
  let verdict: Verdict = "missing";
  for (const { columns, rows } of tables.filter((table) => table.page <= page && page <= table.lastPage)) {
    for (const row of rows.filter((other) => lettersOf(other.label).includes(ending))) {
      for (const [at, { periodEnd, months, unit = row.unit }] of columns.entries()) {
        const value = row.cells[at]?.value;
        if (value === undefined || !unit || digitsOf(value) !== digitsOf(expected.value)) continue;
        const isOnDate =
          periodEnd !== undefined && Math.abs(Date.parse(periodEnd) - Date.parse(expected.periodEnd)) <= WEEK;
        const isInPeriod = statement
          ? isOnDate && (months ?? null) === expected.months
          : isOnDate || !periodEnd || expected.months === null;
        const isAmount = value === expected.value && unit.startsWith("USD");
        if (isAmount && isInPeriod) return "right";
        // A statement's column that lacks its date or its length is not yet a wrong one.
        const isUndated = !periodEnd || (isOnDate && months === undefined);
        if (!isAmount || !isUndated) verdict = "wrong";
      }
    }
  }
  return verdict;
}

/** Scores the table reader on printed/cells.jsonl, whose labels are the issuers' own tags. */
export async function run({ corpus, split, verbose }: EvalOptions): Promise<void> {
  const list = join(corpus, "printed/reports.csv");
  if (!existsSync(list)) return report("labelled cells", "none");
  const cases = await readCases(corpus, "printed/cells.jsonl", caseSchema);
  const verdicts: Record<keyof typeof TARGETS, Verdict[]> = { statements: [], "other tables": [] };
  for (const { key, tables } of await readListedTables(list, split, ["US"])) {
    for (const row of cases.filter(
      (other) => other.stockCode === key.stockCode && other.reportType === key.reportType,
    )) {
      for (const cell of row.cells) {
        const verdict = judgeCell(tables, row, cell);
        verdicts[row.statement ? "statements" : "other tables"].push(verdict);
        if (verbose && verdict !== "right")
          console.log(`  ${verdict}: ${key.stockCode} ${key.reportType} page ${row.page}, ${row.label}, ${cell.value}`);
      }
    }
  }
  for (const group of ["statements", "other tables"] as const) {
    const all = verdicts[group];
    const percent = (verdict: Verdict): number => (100 * all.filter((other) => other === verdict).length) / all.length;
    const { right, wrong } = TARGETS[group];
    report(`${group}, cells right`, `${percent("right").toFixed(2)}% of ${all.length}`, {
      text: `at least ${right}%`,
      met: percent("right") >= right,
    });
    report(`${group}, cells wrong`, `${percent("wrong").toFixed(2)}%`, {
      text: `at most ${wrong}%`,
      met: percent("wrong") <= wrong,
    });
  }
}
