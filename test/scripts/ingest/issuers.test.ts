import { beforeAll, expect, it } from "vitest";
import { filingHtml } from "../../support/documents.ts";
import { scratchFiles } from "../../support/pdf.ts";
import { useLibrary } from "./harness.ts";

const library = useLibrary();
const save = scratchFiles();

function tenK(ticker, cik, year) {
  const name = `Issuer ${cik} Inc.`;
  const tags = { TradingSymbol: ticker, EntityCentralIndexKey: cik, EntityRegistrantName: name };
  const html = filingHtml({ form: "10-K", ended: `December 31, ${year}`, name, tags, body: `Text of ${cik}` });
  return save(`${ticker}-${cik}-${year}.htm`, html);
}
const beijing = (code, name, year) => save(`${code}.txt`, `证券代码：${code}\n${name}股份有限公司\n${year}年年度报告`);
function secList(name, ciks) {
  const data = Object.entries(ciks).map(([ticker, cik]) => [cik, `Issuer ${cik} Inc.`, ticker]);
  return save(name, JSON.stringify({ fields: ["cik", "name", "ticker"], data }));
}

/** Every case has codes of its own, so that they all share three runs of the command. */
const FIRST_RUN = [
  ...[tenK("TICKA", 101, 2020), tenK("TICKB", 112, 2024), tenK("TICKC", 121, 2020), tenK("TICKC", 122, 2024)],
  ...[tenK("TICKD", 131, 2024), save("US_TICKD_2019a4.txt", "Notes")],
  ...[tenK("OLDA", 141, 2022), tenK("NEWB", 142, 2025), tenK("OLDC", 143, 2022), tenK("NEWC", 143, 2025)],
  ...[beijing("839901", "虚构甲材料", 2023), beijing("920912", "虚构乙材料", 2025)],
  ...["--companies", secList("first.json", { TICKD: 131, NEWC: 143 })],
];
const SECOND_RUN = [
  ...[tenK("TICKA", 102, 2024), tenK("TICKB", 111, 2020), tenK("TICKD", 132, 2021)],
  ...[tenK("NEWA", 141, 2025), tenK("OLDB", 142, 2022)],
  ...[beijing("920901", "虚构甲材料", 2025), beijing("839902", "虚构乙材料", 2023)],
  ...["--companies", secList("second.json", { TICKD: 132 })],
];
const stockList = ["920901", "920912"].map((code) => ({ code, orgId: `gfbj${code}`, zwjc: `虚构${code}` }));
const THIRD_RUN = ["--companies", save("cninfo.json", JSON.stringify({ stockList }))];

let output = "";
beforeAll(async () => {
  for (const command of [FIRST_RUN, SECOND_RUN, THIRD_RUN]) {
    const { all, stderr } = await library.ingest("--readers", "1", ...command);
    expect(stderr).toBe("");
    output += all;
  }
}, 120_000);

async function periods(stockCode) {
  const [text] = await library.server.call("listFinancialReports", { stockCode });
  return JSON.parse(text).reports.map(({ reportType }) => reportType);
}

it.each([
  ["the earlier first", "TICKA", 101],
  ["the later first", "TICKB", 111],
  ["both at once", "TICKC", 121],
])("two issuers of one ticker stay apart, %s", async (_, ticker, cik) => {
  expect([await periods(ticker), await periods(`cik0000000${cik}`)]).toEqual([["2024a4"], ["2020a4"]]);
  expect(await library.company("US", ticker)).toMatchObject({ stockName: `Issuer ${cik + 1}` });
  expect(await library.company("US", `Issuer ${cik}`)).toMatchObject({ stockCode: `CIK${cik}` });
  const again = await library.ingest(tenK(ticker, cik, 2020), tenK(ticker, cik + 1, 2024), "--code", ticker);
  expect(again.all).toContain("2 reports unchanged");
});

it("the load says whose documents went where", () => {
  expect(output).toContain("the earlier TICKA are now under CIK101");
  expect(output).toContain("its issuer no longer goes by TICKB");
  expect(output).toContain("NEWC and OLDC are one company");
});

it("a list that gives a ticker to a new issuer moves the earlier one's documents, untagged ones too", async () => {
  expect([await periods("TICKD"), await periods("CIK131")]).toEqual([["2021a4"], ["2019a4", "2024a4"]]);
});

it.each([
  ["a ticker, old first", "OLDA", "US:NEWA", "2022a4"],
  ["a ticker, new first", "OLDB", "US:NEWB", "2022a4"],
  ["a ticker, after the list", "OLDC", "US:NEWC", "2022a4"],
  ["in Beijing, old first", "839901", "CN-A:920901", "2023a4"],
  ["in Beijing, new first", "839902", "CN-A:920912", "2023a4"],
])("an issuer that changed its code is one company: %s", async (_, oldCode, company, oldPeriod) => {
  expect(await library.names(new RegExp(`${oldCode}|${company}`))).toEqual([
    `${company} ${oldPeriod}`,
    `${company} 2025a4`,
  ]);
  expect(await periods(oldCode)).toEqual([oldPeriod, "2025a4"]);
});
