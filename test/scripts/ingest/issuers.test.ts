import { expect, it } from "vitest";
import { filingHtml } from "../../support/documents.ts";
import { scratchFiles } from "../../support/pdf.ts";
import { useLibrary } from "./harness.ts";

const library = useLibrary();
const save = scratchFiles();

/** Each case has tickers and numbers of its own, since the company list is never emptied. */
function tenK(ticker, cik, year, name = `Issuer ${cik} Inc.`) {
  const tags = { TradingSymbol: ticker, EntityCentralIndexKey: cik, EntityRegistrantName: name };
  const html = filingHtml({
    form: "10-K",
    ended: `December 31, ${year}`,
    name,
    tags,
    body: `Text of ${cik} for ${year}`,
  });
  return save(`${ticker}-${cik}-${year}.htm`, html);
}
const secList = (ticker, cik) => [
  "--companies",
  save(`${ticker}-${cik}.json`, JSON.stringify({ 0: { cik_str: cik, ticker, title: `Issuer ${cik} Inc.` } })),
];
async function periods(stockCode) {
  const [text] = await library.server.call("listFinancialReports", { stockCode });
  return JSON.parse(text).reports.map(({ reportType }) => reportType);
}
async function inTurn(...commands) {
  let output = "";
  for (const command of commands) {
    const { all, exitCode } = await library.ingest(...[command].flat());
    expect([exitCode, all]).toEqual([0, expect.any(String)]);
    output += all;
  }
  return output;
}

it.each([
  ["the earlier first", "TICKA", 101, (earlier, later) => [earlier, later], "the earlier TICKA are now under CIK101"],
  ["the later first", "TICKB", 111, (earlier, later) => [later, earlier], "its issuer no longer goes by TICKB"],
  ["both at once", "TICKC", 121, (earlier, later) => [[earlier, later]], "2 reports loaded"],
])("two issuers of one ticker stay apart, %s", async (_, ticker, cik, order, note) => {
  const [earlier, later] = [tenK(ticker, cik, 2020), tenK(ticker, cik + 1, 2024)];
  expect(await inTurn(...order(earlier, later))).toContain(note);
  expect([await periods(ticker), await periods(`cik0000000${cik}`)]).toEqual([["2024a4"], ["2020a4"]]);
  expect(await library.company("US", ticker)).toMatchObject({ stockName: `Issuer ${cik + 1}` });
  expect(await library.company("US", `Issuer ${cik}`)).toMatchObject({ stockCode: `CIK${cik}` });
  expect(await inTurn([earlier, later, "--code", ticker])).toContain("2 reports unchanged");
});

it("a list that gives a ticker to a new issuer moves the earlier one's documents, untagged ones too", async () => {
  const untagged = save("US_TICKD_2019a4.txt", "Notes");
  await inTurn(
    [tenK("TICKD", 131, 2024), untagged, ...secList("TICKD", 131)],
    secList("TICKD", 132),
    tenK("TICKD", 132, 2021),
  );
  expect([await periods("TICKD"), await periods("CIK131")]).toEqual([["2021a4"], ["2019a4", "2024a4"]]);
});

it.each([
  ["old first", "OLDA", "NEWA", 141, (old, renamed) => [old, renamed]],
  ["new first", "OLDB", "NEWB", 142, (old, renamed) => [renamed, old]],
  ["after the list", "OLDC", "NEWC", 143, (old, renamed) => [[old, renamed, ...secList("NEWC", 143)]]],
])("an issuer that changed its ticker is one company, %s", async (_, oldTicker, newTicker, cik, order) => {
  await inTurn(...order(tenK(oldTicker, cik, 2022), tenK(newTicker, cik, 2025)));
  expect(await library.names(new RegExp(`${oldTicker}|${newTicker}`))).toEqual([
    `US:${newTicker} 2022a4`,
    `US:${newTicker} 2025a4`,
  ]);
  expect(await periods(oldTicker)).toEqual(["2022a4", "2025a4"]);
});

it.each([
  ["old first", "839901", "920901", (old, renamed) => [old, renamed]],
  ["new first", "839902", "920912", (old, renamed) => [renamed, old]],
])(
  "Beijing's old and new codes are one company, %s, and stay so under cninfo's list",
  async (_, oldCode, newCode, order) => {
    const name = `虚构${oldCode.endsWith("1") ? "甲" : "乙"}材料`;
    const report = (code, year) => save(`${code}.txt`, `证券代码：${code}\n${name}股份有限公司\n${year}年年度报告`);
    const list = save(
      `${newCode}.json`,
      JSON.stringify({ stockList: [{ code: newCode, orgId: `gfbj${oldCode}`, zwjc: name }] }),
    );
    await inTurn(...order(report(oldCode, 2023), report(newCode, 2025)), ["--companies", list]);
    expect(await library.names(new RegExp(`${oldCode}|${newCode}`))).toEqual([
      `CN-A:${newCode} 2023a4`,
      `CN-A:${newCode} 2025a4`,
    ]);
    expect(await periods(oldCode)).toEqual(["2023a4", "2025a4"]);
  },
);
