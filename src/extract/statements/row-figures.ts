import { type Figure, languagesOf, rowMetric } from "../../core/figure.ts";
import { anywhere } from "../text.ts";
import type { StatementSet } from "./from-rows.ts";
import { BARE_TOTAL } from "./labels.ts";
import { isPerShareUnit, type Row } from "./rows.ts";

const PRINTED_IN = {
  balance_sheet: "balance_sheet",
  income_statement: "income_statement",
  cash_flow: "cash_flow",
  supplement: "cash_flow",
} as const;

/** "Cash at end of year", 期初现金及现金等价物余额, 现金的期末余额. */
const CASH_BALANCE = anywhere(
  "cash.*(?:beginning|end of|ending|at end|start of)|[期年][初末终].*现金|现金.*[期年][初末]余额",
);

/** The names that a row is found by: its label in each language, or its heading's when it is that heading's total. */
function namesOf({ label, key, section, parts }: Row): string[] {
  return languagesOf(BARE_TOTAL.test(key) && parts && section ? section : label);
}

/** Every row of the three statements as a figure under its own label, with its printed sign. */
export function readRowFigures(statements: StatementSet): Figure[] {
  // The supplement's 财务费用 is only the part that is no cash from operations, and must not pass for the statement's.
  const incomeRows = [...(statements.income_statement?.columns.values() ?? [])][0]?.rows ?? [];
  const incomeMetrics = incomeRows.map(({ label }) => rowMetric(label));
  return Object.entries(PRINTED_IN).flatMap(([source, statement]) =>
    [...(statements[source as keyof typeof PRINTED_IN]?.columns.values() ?? [])].flatMap(({ rows, ...period }) =>
      rows.flatMap((row) => {
        const { cell, unit, label, section, key } = row;
        if (!cell || !unit) return [];
        const isBalance = statement === "balance_sheet" || (statement === "cash_flow" && CASH_BALANCE.test(key));
        const figure = {
          ...period,
          ...cell,
          label: label || (section ?? ""),
          currency: isPerShareUnit(unit) ? unit.slice(0, 3) : unit,
          statement,
          ...(section && { section }),
          ...(isBalance && { isBalance }),
          ...(isPerShareUnit(unit) && { isPerShare: true }),
        };
        const metrics = new Set(namesOf(row).map(rowMetric));
        metrics.delete(rowMetric(""));
        if (source === "supplement") for (const metric of incomeMetrics) metrics.delete(metric);
        return [...metrics].map((metric) => ({ metric, ...figure }));
      }),
    ),
  );
}
