import fc from "fast-check";
import { beforeAll, expect, it } from "vitest";
import { libraryClient, loadReport } from "../../support/library.ts";
import { call, failure } from "../../support/worker.ts";

const company = (market, stockCode, names, more) => ({
  market,
  stockCode,
  names: Object.entries(names).map(([kind, name]) => ({ kind, name })),
  ...more,
});
const find = async (query, market = "CN-A", size = undefined) =>
  JSON.parse((await call("searchCompanyInfo", { query, market, size }))[0]);
const codes = async (...args) => (await find(...args)).map(({ stockCode }) => stockCode);
const LONG_NAME = "虚构省幻海市云端梦境智能科技发展股份有限公司";

beforeAll(async () => {
  await libraryClient().putCompanies([
    company(
      "CN-A",
      "000991",
      { short: "幻安银行", legal: "Huan An Bank Co., Ltd.", initials: "hayh", former: "虚发展A" },
      { listingDate: "1991-04-03" },
    ),
    company("CN-A", "000992", { short: "梦  科Ａ" }),
    company("CN-A", "699993", { short: "中国幻安" }),
    company("CN-A", "699994", { short: "幻安" }),
    company("CN-A", "699995", { short: "虚州雾台", legal: LONG_NAME }),
    company("HK", "00990", { short: "MOONCENT", legal: "騰雲控股有限公司" }),
    company("HK", "00991", { short: "LUNAR RES BEER" }),
    company("HK", "00992", { short: "LCB" }),
    company("US", "ZZQ-B", { legal: "QUILL & QUARTZ INC /DE/" }, { issuerId: "cik:1" }),
    company("US", "ZZQ-A", { legal: "QUILL & QUARTZ INC /DE/" }, { issuerId: "cik:1" }),
    company("HK", "00993", { short: "BUBU-W" }),
    company("HK", "00994", { short: "KUAIYUN-SW" }),
    company("HK", "80993", { short: "BUBU-WR" }),
    company("US", "ZZT", { legal: "QQ Quarries Inc" }),
    company("US", "ZZO", { legal: "Omcor plc" }),
    company("US", "ZZL", { legal: "Gloom Corp." }),
    company("US", "ZZS", { legal: "Q&Q SNACK FOODS CORP" }),
    company("US", "ZZM", { legal: "Marzipan Works Corp" }),
    company("US", "ZZN", { legal: "ZZM Holdings Corp" }),
    ...Array.from({ length: 120 }, (_, at) => company("HK", `${91000 + at}`, { short: `Filler ${at}` })),
  ]);
});

it("returns exactly the four keys, and the name in the query's script", async () => {
  const [text] = await call("searchCompanyInfo", { query: "Huan An Bank", market: "CN-A" });
  expect(text).toBe('[{"stockCode":"000991","stockName":"Huan An Bank","market":"CN-A","listingDate":"1991-04-03"}]');
  expect((await find("幻安银行"))[0].stockName).toBe("幻安银行");
  expect((await find("000991.SZ"))[0].stockName).toBe("幻安银行");
  expect(await find("梦科A")).toEqual([{ stockCode: "000992", stockName: "梦科A", market: "CN-A", listingDate: null }]);
});

it.each([
  ["991", "CN-A", "000991"],
  [991, "CN-A", "000991"],
  ["sh699995", "CN-A", "699995"],
  ["0990.HK", "HK", "00990"],
  ["zzq.b", "US", "ZZQ-B"],
  ["zzm", "US", "ZZM"],
  ["hayh", "CN-A", "000991"],
  ["huanan bank co ltd", "CN-A", "000991"],
  ["bank huan", "CN-A", "000991"],
  ["幻安銀行", "CN-A", "000991"],
  ["虚发展", "CN-A", "000991"],
  ["雾台", "CN-A", "699995"],
  ["雾", "CN-A", "699995"],
  [LONG_NAME, "CN-A", "699995"],
  ["腾云", "HK", "00990"],
  ["mooncent", "HK", "00990"],
  ["Mooncent Holdings Limited", "HK", "00990"],
  ["Lunar Resources Beer Holdings", "HK", "00991"],
  ["Lunar Construction Bank Corporation", "HK", "00992"],
  ["Quill and Quartz", "US", "ZZQ-A"],
  ["Olibubu", "HK", "00993"],
  ["Olibubu Group Holding Limited", "HK", "00993"],
  ["Kuaiyun Technology", "HK", "00994"],
  ["zipan", "US", "ZZM"],
  ["moncent", "HK", "00990"],
  ["mooncnet", "HK", "00990"],
  ["Marzipna", "US", "ZZM"],
  ["Narzipan Works", "US", "ZZM"],
  ["幻按银行", "CN-A", "000991"],
])("finds %s in %s", async (query, market, stockCode) => {
  expect((await codes(query, market))[0]).toBe(stockCode);
});

it("puts an exact name first, then one that starts so, then one that holds it", async () => {
  expect(await codes("幻安")).toEqual(["699994", "000991", "699993"]);
});

it("leaves out a name that only holds the letters, beside one that is the query", async () => {
  expect(await codes("Omcor", "US")).toEqual(["ZZO"]);
});

it("finds a company by its two initials, before one that starts with them", async () => {
  expect(await codes("Q&Q", "US")).toEqual(["ZZQ-A", "ZZQ-B", "ZZS"]);
});

it("lowers size to 100, and keeps to one market", async () => {
  expect(await codes("filler", "HK", 500)).toHaveLength(100);
  expect(await codes("filler", "HK")).toHaveLength(5);
  expect(await codes("filler", "US")).toEqual([]);
});

it.each(["%", "_", '"', "pineapple"])("finds nothing for %s and says what to try", async (query) => {
  const [found, hint] = await call("searchCompanyInfo", { query, market: "US" });
  expect(found).toBe("[]");
  expect(hint).toContain("Try");
});

it("needs a market", async () => {
  expect((await failure("searchCompanyInfo", { query: "x", market: "JP" })).suggestion).toBe(
    "Use one of: CN-A, HK, US.",
  );
});

it("gives share classes their issuer's reports", async () => {
  await loadReport("US ZZQ-A 2024a4", ["Quills sold."]);
  const [text] = await call("financialKeywordSearch", { keywords: ["quill"], stockCode: "ZZQ.B" });
  expect(text).toContain("Report: QUILL & QUARTZ 2024 Annual Report\nmarket: US\nstock_code: ZZQ-B");
});

it("searches any text without an error", async () => {
  const query = fc.oneof(fc.string({ unit: "binary" }), fc.string()).filter((text) => text.trim() !== "");
  await fc.assert(
    fc.asyncProperty(query, async (text) => Array.isArray(await find(text))),
    { seed: 1, numRuns: 100 },
  );
});
