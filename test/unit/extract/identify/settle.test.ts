import { expect, it } from "vitest";
import type { Identity } from "../../../../src/extract/identify/identity.ts";
import { settleKey } from "../../../../src/extract/identify/settle.ts";

const KEY = { market: "CN-A", stockCode: "609999", reportType: "2024a4" } as const;
const known: Identity = { ...KEY, edition: "full", doubts: {}, listings: [KEY, { market: "HK", stockCode: "09998" }] };
const unknown: Identity = {
  edition: "full",
  listings: [],
  doubts: { market: "is plain", stockCode: "is plain", reportType: "has no title" },
};
const advice = (words: string) =>
  expect.objectContaining({ faults: [expect.objectContaining({ suggestion: expect.stringContaining(words) })] });

it("fills what was not given from the file", () => {
  expect(settleKey(known, {})).toEqual(KEY);
  expect(settleKey(unknown, KEY)).toEqual(KEY);
});

it("lets the market or the code pick an issuer's other listing", () => {
  const inHongKong = { ...KEY, market: "HK", stockCode: "09998" };
  expect(settleKey(known, { market: "HK" })).toEqual(inHongKong);
  expect(settleKey(known, { stockCode: "9998" })).toEqual(inHongKong);
});

it("names just the flags that would settle it", () => {
  expect(() => settleKey(unknown, {})).toThrow("The file is plain, and has no title.");
  expect(() => settleKey(unknown, { market: "HK", stockCode: "09998" })).toThrow(advice("with --report-type"));
  expect(() => settleKey(unknown, { stockCode: "9998", reportType: "2024a4" })).toThrow(
    advice("with --market (CN-A, HK or US)."),
  );
});

it.each([
  [{ market: "US" }, "--market"],
  [{ stockCode: "600001" }, "--code"],
  [{ reportType: "2023a4" }, "--report-type"],
] as const)("refuses %j, which the file contradicts", (given, flag) => {
  expect(() => settleKey(known, given)).toThrow(advice(flag));
});

it("files a report as given when forced", () => {
  expect(settleKey(known, { reportType: "2023a4" }, true).reportType).toBe("2023a4");
});
