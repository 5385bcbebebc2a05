import fc from "fast-check";
import { expect, it } from "vitest";
import { packTables, unpackTables } from "../../../src/core/stored-tables.ts";

const small = fc.integer({ min: 1, max: 2 });
const cell = fc.record({ value: fc.integer(), page: small, row: small, column: small, length: small });
const row = fc.record(
  {
    label: fc.string(),
    section: fc.constantFrom("Assets", "Liabilities"),
    unit: fc.constant("USD"),
    parts: fc.constant([0]),
    page: small,
    row: small,
    cells: fc.array(fc.option(cell), { maxLength: 3 }),
  },
  { requiredKeys: ["label", "page", "row", "cells"] },
);

it("gives back the rows that it packed, and never lends one the section, unit or parts of the row above", () => {
  const keepsRows = fc.property(fc.array(row, { maxLength: 30, size: "max" }), (rows) => {
    const table = { title: "Kites", page: 1, lastPage: 2, headRows: [], columns: [], rows };
    expect(unpackTables(packTables([table]))).toEqual([table]);
  });
  fc.assert(keepsRows, { seed: 1, numRuns: 50 });
});
