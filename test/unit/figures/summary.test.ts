import { expect, it } from "vitest";
import { parseEntry } from "../../../src/figures/entries.ts";
import { printedUnit } from "../../../src/figures/formula/units.ts";
import { summarise } from "../../../src/figures/screen/summary.ts";

it("totals thousands of amounts to the cent", () => {
  const rows = Array(5000).fill([{ kind: "value", value: 1_807_781_667.57, unit: printedUnit("CNY", false) }]);
  expect(summarise([parseEntry("revenue")], rows)).toMatchObject([{ sum: 9_038_908_337_850 }]);
});
