import type { Cell } from "../../../figures/cells.ts";
import { isValue } from "../../../figures/reading.ts";

/** The `figures` and `missing` of a result. Keys without a value are left out of its JSON. */
export function listCells(cells: Cell[]): { figures: object[]; missing: object[] } {
  const figures: object[] = [];
  const missing: object[] = [];
  for (const { subject, period, metric, reading } of cells) {
    const key = { stockCode: subject.stockCode, reportType: period, metric };
    const source = reading.report?.reportType;
    const comparativeColumnOf = source === period ? undefined : source;
    if (isValue(reading)) {
      const { value, currency, page, label, inputs } = reading;
      const unit = currency ? undefined : "%";
      figures.push({
        ...key,
        value,
        currency,
        unit,
        page,
        label,
        comparativeColumnOf,
        computed: inputs && true,
        inputs,
      });
    } else {
      missing.push({ ...key, reason: reading.reason, page: reading.page, comparativeColumnOf });
    }
  }
  return { figures, missing };
}
