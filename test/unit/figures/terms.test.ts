import { expect, it } from "vitest";
import { rowTerm } from "../../../src/figures/terms.ts";

it("finds a bilingual row by its whole label, as errors suggest it", () => {
  expect(rowTerm("Cost of kites, net 風箏成本，淨額").key).toBe(rowTerm("Cost of kites, net").key);
});
