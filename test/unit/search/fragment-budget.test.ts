import { expect, it } from "vitest";
import { fragmentCutter } from "../../../src/search/fragment/cut-fragment.ts";
import { readKeyword } from "../../../src/search/keyword.ts";
import { tokenCost } from "../../../src/search/text/token-cost.ts";

const text = Array.from({ length: 60 }, (_, line) => `第${line}号虚构风筝的销量继续上升。`).join("\n");
const sought = { keywords: [readKeyword("风筝")], rarities: [1] };

function costWith(title) {
  const cutNext = fragmentCutter(5, Array(5).fill(title));
  const fragments = [1, 2, 3, 4, 5].map((number) => cutNext({ number, text, carried: "", tables: [] }, sought));
  return tokenCost(fragments.join("") + title.repeat(5));
}

it("takes a long title's tokens out of the fragments", () => {
  expect(costWith("虚构".repeat(20))).toBeLessThan(costWith("2024 Annual Report") + 50);
});
