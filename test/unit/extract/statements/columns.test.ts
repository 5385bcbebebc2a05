import { expect, it } from "vitest";
import { periodEndingOn } from "../../../../src/extract/statements/columns.ts";

it.each([
  ["2022-12-31", "2024-12-31", "2022a4"],
  ["2023-01-01", "2024-12-31", undefined],
  ["2023-01-01", "2024-12-29", "2022a4"],
])("a balance of %s, in a report for a year that ends on %s, is that of %s", (date, end, period) => {
  expect(periodEndingOn(date, undefined, { reportType: "2024a4", end })?.period).toBe(period);
});
