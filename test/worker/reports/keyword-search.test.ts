import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { libraryClient, loadReport } from "../../support/library.ts";
import { call, failure, rpc } from "../../support/worker.ts";

const search = async (args) => (await call("financialKeywordSearch", args))[0];
const details = async (args) => JSON.parse((await call("financialKeywordSearch", args))[1]);
const pagesIn = (text) => [...text.matchAll(/^Page: (\d+)$/gm)].map((match) => Number(match[1]));
const codesIn = (text) => [...text.matchAll(/^stock_code: (.+)$/gm)].map((match) => match[1]);
const english = async (keywords, more) =>
  pagesIn(await search({ keywords, stockCode: "ZZAN", reportType: "2024a4", size: 20, ...more }));
const chinese = async (keywords, more) => pagesIn(await search({ keywords, stockCode: "999001", size: 20, ...more }));
const statement = (kind, page) => ({ kind, title: "", page, lastPage: page });
const rows = (count) =>
  Array.from({ length: count }, (_, at) => `Sundry item ${at}\t${at + 1},111\t${at + 1},222`).join("\n");

beforeAll(async () => {
  await loadReport(
    "US ZZAN 2024a4",
    [
      "Form 10-K\nAnvil Works, rated by Moody's, spent 3.5% on R&D near the river AND the sea, ratio a:b.",
      "Contents\nBusiness\t3\nRisks\t4\nStaff\t5\nConsolidated Balance Sheets\t6\nNotes\t7\nExhibits\t9",
      "Anvils are heavy. Hammers are not. See the Consolidated Balance Sheets, and again the consolidated balance sheet.",
      "Anvils and tongs were sold for 3.5 million, up 35%. The weight of scrap was low, and the metal was cheap.",
      "Tongs, hammers and anvils.\nScrap metal was sold, as scrap metal always is, to the highest bidder in the town.",
      `Statement of Financial Position\n(in thousands)\n\t2024\t2023\n${rows(60)}\nInventories\t1,577\t1,400\n${rows(20)}`,
      "Parent Company Balance Sheet\nInventories\t12\t11",
      "Scrap Metal\nIt is melted.",
    ],
    {
      name: "Anvil Works Inc.",
      analysis: {
        outline: { chapters: [{ title: "Business", page: 3 }], statements: [statement("balance_sheet", 6)] },
      },
    },
  );
  await loadReport("US ZZAN 2025h2", ["Anvils at half year."], {
    header: { sourceUrl: "https://example.com/a.htm", periodEnd: "2025-06-30" },
  });
  await loadReport(
    "CN-A 999001 2024a4",
    [
      "公司营业收入同比增长，公司ROE为百分之十。",
      "营 业收入",
      "本年营业\n收入上升",
      "營業收入",
      "营业收⼊",
      "⻓期借款\t1,000.00\t900.00",
      "甲乙丙丁戊己\t1,234.00\t5,678.00\n庚辛壬癸",
      "净利润同比增长一成。",
      "合并资产负债表\n单位：元\n货币资金\t5,000.00\t4,000.00",
      "母公司资产负债表\n单位：元\n货币资金\t3,000.00\t2,000.00",
      "业绩增长。期末借款减少。",
    ],
    { name: "幻海渔业", analysis: { outline: { chapters: [], statements: [statement("balance_sheet", 9)] } } },
  );
  await libraryClient().putCompanies([
    { market: "CN-A", stockCode: "999001", names: [{ name: "Dream Sea Co., Ltd.", kind: "legal" }] },
  ]);
});

describe("financialKeywordSearch", () => {
  it("has the exact layout", async () => {
    expect((await search({ keywords: ["half year"], stockCode: "zzan" })).replace(/\d+\.\d/g, "#")).toBe(
      "Found 1 matching fragments (total score range: # - #):\n\n--- Fragment 1 (Score: #) ---\n" +
        "Report: Anvil Works 2025 Half-Year Report\nmarket: US\nstock_code: ZZAN\nreport_type: 2025h2\nPage: 1\nContent: Anvils at half year.",
    );
  });

  it("names the company in the keywords' script", async () => {
    expect(await search({ keywords: ["ROE"], stockCode: "999001" })).toContain("Report: Dream Sea 2024 Annual Report");
    expect(await search({ keywords: ["收入"], stockCode: "999001" })).toContain("Report: 幻海渔业 2024 Annual Report");
  });

  it("counts keywords exactly for ANY, ALL and MOST, within a company and across companies", async () => {
    for (const stockCode of ["ZZAN", undefined]) {
      const pages = async (keywords, matchMode) => (await english(keywords, { matchMode, stockCode })).sort();
      expect(await pages(["hammer", "tongs"], "ANY")).toEqual([3, 4, 5]);
      expect(await pages(["hammer", "tongs"], "all")).toEqual([5]);
      expect(await pages(["hammer", "tongs", "anvil"], "MOST")).toEqual([5]);
      expect(await pages(["hammer", "tongs", "anvil", "heavy"], "MOST")).toEqual([3, 5]);
    }
  });

  it("ranks a heading over the phrase, and the phrase over its words apart", async () => {
    expect(await english(["scrap metal"])).toEqual([8, 5, 4]);
  });

  it("ranks a page with every keyword over a statement's row of one", async () => {
    const outline = { chapters: [], statements: [statement("income_statement", 1), statement("changes_in_equity", 2)] };
    const row = "净利润\t900.00\t800.00";
    const texts = [row, row, `项目\t本年\t上年\t本年同比增减\n${row}\t12.5%`, "产量同比增长。"];
    await loadReport("CN-A 999002 2023a4", texts, { analysis: { outline } });
    const pages = pagesIn(await search({ keywords: ["net profit", "YoY growth"], stockCode: "999002" }));
    expect(pages.slice(0, 2)).toEqual([3, 1]);
  });

  it("keeps to a page range", async () => {
    expect((await english(["anvil"], { pageMin: 3, pageMax: 4 })).sort()).toEqual([3, 4]);
  });

  it.each(["10-K", "R&D", "Moody's", "Moody’s", "3.5%", "NEAR", "a:b", '"river"', "river*", "ＲＩＶＥＲＳ"])(
    "searches %s as text",
    async (keyword) => {
      expect(await english([keyword])).toEqual([1]);
      expect(await english([keyword], { stockCode: undefined })).toEqual([1]);
    },
  );

  it("searches numbers and operators as text", async () => {
    expect(await english(["1,577"])).toEqual([6]);
    expect(await english(["AND"])).toContain(1);
  });

  it("finds Chinese however it is printed, and shows it as printed", async () => {
    expect((await chinese(["营业收入"])).sort()).toEqual([1, 2, 3, 4, 5]);
    expect(await chinese(["收入"])).toContain(1);
    expect(await chinese(["ROE"])).toEqual([1]);
    expect(await chinese(["长期借款"])).toEqual([6]);
    expect(await chinese(["戊己庚"])).toEqual([7]);
    expect(await search({ keywords: ["营业收入"], stockCode: "999001", pageMin: 5, pageMax: 5 })).toMatch(
      /Content: 营业收⼊$/,
    );
  });

  it("finds a Chinese page from English terms", async () => {
    expect(await chinese(["net profit", "YoY growth"], { matchMode: "ALL" })).toEqual([8]);
  });

  it.each(["consolidated balance sheet", "Statement of Financial Position", "合并资产负债表", "綜合財務狀況表"])(
    "puts the statement itself first for %s",
    async (name) => {
      expect((await english([name], { matchMode: "ALL" }))[0]).toBe(6);
      expect((await chinese([name], { matchMode: "ALL" }))[0]).toBe(9);
    },
  );

  it("puts the parent's statement first when that is asked for", async () => {
    expect((await chinese(["母公司资产负债表"]))[0]).toBe(10);
  });

  it("brings a row's column header and unit along", async () => {
    const text = await search({ keywords: ["inventory"], stockCode: "ZZAN", pageMin: 6, pageMax: 6 });
    expect(text).toContain("(in thousands)\n\t2024\t2023\n...\nInventories\t1,577\t1,400");
  });

  it("brings the header of a table that began on an earlier page, under that page's number", async () => {
    const texts = ["合并利润表\n单位：千元\n项目\t2023年\t2022年\n营业收入\t9,000\t8,000", "净利润\t1,000\t900"];
    const rows = [
      { label: "营业收入", page: 1, row: 3, cells: [] },
      { label: "净利润", page: 2, row: 0, cells: [] },
    ];
    const tables = [{ title: "合并利润表", page: 1, lastPage: 2, headRows: [0, 1, 2], columns: [], rows }];
    await loadReport("CN-A 999002 2023a4", texts, { analysis: { tables } });
    expect(await search({ keywords: ["净利润"], stockCode: "999002" })).toMatch(
      /Page: 2\nContent: \[page 1\] 合并利润表\n单位：千元\n项目\t2023年\t2022年\n净利润\t1,000\t900$/,
    );
  });

  it("says which keywords matched nothing", async () => {
    const text = await search({ keywords: ["anvil", "zeppelin"], stockCode: "ZZAN", matchMode: "ALL" });
    expect(text).toMatch(/^Found 0 matching fragments.*matched nothing: 'zeppelin'\..*matchMode ANY/);
  });

  it.each([
    [{ keywords: ["a", "b", "c", "d", "e", "f"], stockCode: "ZZAN" }, "has 6 items", "at most 5"],
    [{ keywords: ["a"] }, "Neither 'stockCode' nor 'reportType'", "Give 'stockCode'"],
    [
      { keywords: ["a"], stockCode: "ZZAN", pageMin: 9, pageMax: 2 },
      "'pageMin' (9) is above 'pageMax' (2)",
      "pageMin 2, pageMax 9",
    ],
    [{ keywords: ["a", '"'], stockCode: "ZZAN" }, `'"' at index 1`, "Leave it out"],
    [{ keywords: ["*"], stockCode: "ZZAN" }, "'*' at index 0", "Leave it out"],
    [{ keywords: ["a"], stockCode: "ZZAN", reportType: "2024q4" }, "'2024q4'", "a4 (annual"],
    [
      { keywords: ["a"], stockCode: "ZZAN", reportType: "2020" },
      "2020a4 of Anvil Works (US ZZAN) is not loaded",
      "2024a4, 2025h2",
    ],
    [{ keywords: ["a"], stockCode: "ZZAN", pageMin: 0 }, "below 1", "leave it out"],
    [{ keywords: ["a"], stockCode: "ZZAN", reportType: "null" }, "the text 'null'", "leave it out"],
    [{ keywords: ["a"], stockCode: "ZZAN", market: "None" }, "'None'", "leave it out"],
    [{ keywords: ["a"], publishedFrom: "last week" }, "not a date", "2025-01-31"],
    [{ keywords: ["a"], stockCode: "ZZXX", market: "US" }, "'ZZXX'", "Anvil Works (US ZZAN)"],
    [{ keywords: ["a"], stockCode: "无此渔业" }, "not a code of any market", "searchCompanyInfo"],
    [{ keywords: ["a"], reportType: "1999a4" }, "1999a4", "2024a4, 2025h2"],
  ])("refuses %j with the fix", async (args, error, suggestion) => {
    expect(await failure("financialKeywordSearch", args)).toEqual({
      error: expect.stringContaining(error),
      suggestion: expect.stringContaining(suggestion),
    });
  });

  it("reports all the faults of a call together", async () => {
    const { error } = await failure("financialKeywordSearch", { keywords: ["*"], size: "many", colour: 1 });
    for (const part of ["'colour'", "'many'", "'*'", "Neither"]) expect(error).toContain(part);
  });

  it("gives each company's best page before any second, up to size 1000", async () => {
    const codes = Array.from({ length: 20 }, (_, at) => `${98000 + at}`);
    for (const [at, code] of codes.entries()) {
      await loadReport(
        `HK ${code} 2010a4`,
        Array.from({ length: 60 }, (_, page) => `Walrus ${"walrus ".repeat(at)}page ${page}.`),
      );
    }
    const text = await search({ keywords: ["walrus"], reportType: "2010a4", size: 5000 });
    expect(codesIn(text)).toHaveLength(1000);
    expect(codesIn(text).slice(0, 20).sort()).toEqual(codes);
    const scores = [...text.matchAll(/Score: ([\d.]+)/g)].map((match) => Number(match[1]));
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    expect(codesIn(await search({ keywords: ["walrus"], reportType: "2010a4" }))).toEqual(codesIn(text).slice(0, 5));
  });

  it("starts a common term's results with the reports where it stands out, whatever the size", async () => {
    const outline = { chapters: [], statements: [statement("balance_sheet", 2)] };
    const prose = "A narwhal swam past, and the otter dived.";
    for (let at = 0; at < 52; at++) {
      await loadReport(`HK ${97000 + at} 2011a4`, [prose, "Narwhals\t1,000\t900", prose], { analysis: { outline } });
    }
    await loadReport("HK 96000 2011a4", [prose, "Otters\t1,000\t900"]);
    await loadReport("HK 96001 2012a4", [prose, "Narwhals\t1,000\t900"], { analysis: { outline } });
    const found = async (size, more) => {
      const text = await search({ keywords: ["narwhal"], reportType: "2011a4", size, ...more });
      return pagesIn(text).map((page, at) => `${codesIn(text)[at]} ${page}`);
    };
    const all = await found(1000);
    expect(new Set(all).size).toBe(52 * 3 + 1);
    for (const size of [5, 1000]) {
      const total = async (more) =>
        (await details({ keywords: ["narwhal"], reportType: "2011a4", size, ...more })).total;
      expect(await total()).toBe(52 * 3 + 1);
      expect(await total({ pageMin: 2 })).toBe(52 * 2);
      expect(await total({ keywords: ["narwhal", "narwhals", "1,000", "otter"], matchMode: "MOST" })).toBe(52 * 3 + 1);
    }
    expect(all.slice(0, 53)).toEqual([...Array.from({ length: 52 }, (_, at) => `${97000 + at} 2`), "96000 1"]);
    for (const size of [1, 5, 6, 17, 52, 53, 60]) expect(await found(size)).toEqual(all.slice(0, size));
    expect(await found(2, { pageMin: 3 })).toEqual(["97000 3", "97001 3"]);
    expect((await found(60, { keywords: ["narwhal", "otter"], matchMode: "ALL" })).join()).not.toContain(" 2");
  });

  it("finds no phrase across two labels that prose parts", async () => {
    await loadReport("CN-A 999003 2013a4", ["甲海\t1,000\t900\n本年天气很好，渔获很多。\n豹乙\t1,000\t900"]);
    expect(await search({ keywords: ["海豹"], reportType: "2013a4" })).toContain("matched nothing");
  });

  it("never lets a keyword cause a query error", async () => {
    const syntax = fc.constantFrom(
      '"',
      "'",
      "*",
      "(",
      ")",
      "-",
      ":",
      "^",
      "{",
      "\\",
      "$.",
      "_",
      ".",
      "。",
      " NOT ",
      "NEAR(",
      "__proto__",
      "收",
      "1",
      "\0",
      "\ud800",
    );
    const keyword = fc
      .oneof(fc.string({ unit: "binary" }), fc.string({ unit: syntax, maxLength: 8 }))
      .map((text) => `${text}x`);
    const property = fc.asyncProperty(
      fc.array(keyword, { minLength: 1, maxLength: 5 }),
      fc.boolean(),
      async (keywords, scoped) => {
        const args = { keywords, reportType: "2024a4", stockCode: scoped ? "ZZAN" : null };
        const { content } = await rpc("tools/call", { name: "financialKeywordSearch", arguments: args });
        expect(content[0].text).toMatch(/^Found \d+ matching fragments/);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 120 });
  });
});

describe("a search of documents of every kind", () => {
  const namesIn = (text) => [...text.matchAll(/^Report: (.+)$/gm)].map((match) => match[1]);
  const titles = async (args) => namesIn(await search({ keywords: ["pelican"], size: 20, ...args })).sort();
  const load = (key, header, texts = ["Pelicans were counted."]) =>
    loadReport(key, texts, { header: { edition: undefined, sourceHash: header.title, ...header } });

  beforeAll(async () => {
    const annual = { title: "Annual", edition: "full", publishedOn: "2008-03-01", unreadablePages: [2] };
    await load("US ZZPE 2007a4", annual, ["Pelicans", "", "More pelicans."]);
    await load("US ZZPE 2007a4", { kind: "summary", title: "Summary", publishedOn: "2008-03-01" });
    await load("US ZZPE 2007a4", { kind: "earnings_release", title: "Results", publishedOn: "2008-02-01" });
    await load("US ZZPE", { kind: "announcement", title: "Notice", publishedOn: "2008-06-01" });
    await load("US ZZPF", { kind: "announcement", title: "Notice", publishedOn: "2008-07-01" });
  });

  const annual = ["ZZPE 2007 Annual Report", "ZZPE 2007 Annual Report"];
  it.each([
    [{ stockCode: "ZZPE" }, [...annual, "ZZPE Notice", "ZZPE Results"]],
    [{ stockCode: "ZZPE", reportType: "2007a4" }, annual],
    [{ stockCode: "ZZPE", kinds: ["summary"] }, ["ZZPE Summary"]],
    [{ stockCode: "ZZPE", reportType: "2007a4", kinds: ["earnings_release"] }, ["ZZPE Results"]],
    [{ stockCode: "ZZPE", publishedTo: "2008-02-01" }, ["ZZPE Results"]],
    [{ reportType: "2007a4", kinds: ["earnings_release"] }, ["ZZPE Results"]],
    [{ publishedFrom: "2008-06-01", publishedTo: "2008-12-31" }, ["ZZPE Notice", "ZZPF Notice"]],
  ])("searches what %j asks for", async (args, expected) => {
    expect(await titles(args)).toEqual(expected);
  });

  it("takes a document's id, with or without its company", async () => {
    const text = await search({ keywords: ["pelican"], stockCode: "ZZPE", kinds: ["announcement"] });
    const [reportType] = /doc_\w+/.exec(text);
    for (const stockCode of ["ZZPE", undefined])
      expect(await titles({ stockCode, reportType })).toEqual(["ZZPE Notice"]);
  });

  it("gives each company a turn, however many documents it has", async () => {
    const text = await search({ keywords: ["pelican"], publishedFrom: "2008-01-01", size: 2 });
    expect(codesIn(text).sort()).toEqual(["ZZPE", "ZZPF"]);
  });

  it("gives the total, and names the pages that it could not search", async () => {
    const warning = expect.stringContaining("ZZPE 2007a4 page 2");
    expect(await details({ keywords: ["pelican"], stockCode: "ZZPE", size: 1 })).toMatchObject({ total: 4, warning });
    expect(await details({ keywords: ["zeppelin"], reportType: "2007a4" })).toEqual({ total: 0, urls: [], warning });
    expect(await details({ keywords: ["zeppelin"], stockCode: "ZZPF" })).toEqual({ total: 0, urls: [] });
  });

  it("says so when no document fits", async () => {
    for (const stockCode of ["ZZPE", undefined]) {
      const text = await search({ keywords: ["pelican"], stockCode, publishedFrom: "2099-01-01" });
      expect(text).toMatch(/^Found 0 matching fragments. No loaded document fits publishedFrom 2099-01-01/);
    }
  });

  it("finds the best page and every match among a company's many documents", async () => {
    for (let at = 0; at < 40; at++) {
      const texts = at === 7 ? ["Nothing.", "Pelican Census\nIt was held."] : undefined;
      await load("US ZZPG", { kind: "announcement", title: `Notice ${at}` }, texts);
    }
    const args = { keywords: ["pelican"], stockCode: "ZZPG" };
    const all = namesIn(await search({ ...args, size: 100 }));
    expect([all[0], new Set(all).size]).toEqual(["ZZPG Notice 7", 40]);
    expect(namesIn(await search({ ...args, size: 20 }))).toEqual(all.slice(0, 20));
    expect((await details(args)).total).toBe(40);
  });
});

describe("getFinancialReportPages", () => {
  const read = async (args) =>
    (await call("getFinancialReportPages", { stockCode: "999001", reportType: "2024年报", ...args }))[0];

  it("has the exact layout", async () => {
    const source = "[stock_code]: 999001\n[report_type]: 2024a4\n[market]: CN-A";
    expect(await read({ startPage: 4, pageCount: 2 })).toBe(
      `Found 2 documents. Showing 2 pages starting from 4:\n\n--- Page 4 ---\n營業收入\n${source}\n\n--- Page 5 ---\n营业收⼊\n${source}`,
    );
  });

  it("gives at most five pages, and stops at the report's end", async () => {
    expect(await read({ startPage: 1, pageCount: 50 })).toMatch(/^Found 5 documents. Showing 5 pages/);
    expect(await read({ startPage: 10 })).toMatch(/^Found 2 documents. Showing 2 pages/);
  });

  it.each([12, 8200, 1e9])("gives the page count for a start at %d", async (startPage) => {
    const { error } = await failure("getFinancialReportPages", {
      stockCode: "999001",
      reportType: "2024a4",
      startPage,
    });
    expect(error).toContain("has 11 pages");
  });

  it("asks for the market only when a shortened code could be two companies", async () => {
    await loadReport("HK 00991 2024a4", ["Hong Kong"]);
    expect(await read({ stockCode: 991, startPage: 1 })).toContain("Hong Kong");
    await loadReport("CN-A 000991 2024a4", ["Mainland"]);
    expect(await read({ stockCode: "00991", startPage: 1 })).toContain("Hong Kong");
    expect(await read({ stockCode: 991, market: "cn-a", startPage: 1 })).toContain("Mainland");
    const { suggestion } = await failure("getFinancialReportPages", {
      stockCode: "991",
      reportType: "2024a4",
      startPage: 1,
    });
    expect(suggestion).toBe("Set 'market' to CN-A or HK.");
  });
});

it("lists a company's reports, with the chapters of the one asked for", async () => {
  const { reports } = JSON.parse((await call("listFinancialReports", { stockCode: "ZZAN", reportType: "FY2024" }))[0]);
  const link = { id: expect.stringMatching(/^doc_/), url: expect.stringContaining("/read/") };
  expect(reports).toEqual([
    {
      ...link,
      reportType: "2024a4",
      title: "Anvil Works 2024 Annual Report",
      periodEnd: null,
      pageCount: 8,
      sourceUrl: null,
      statements: { balance_sheet: 6 },
      chapters: [{ title: "Business", page: 3 }],
    },
    {
      reportType: "2025h2",
      ...link,
      title: "Anvil Works 2025 Half-Year Report",
      periodEnd: "2025-06-30",
      pageCount: 1,
      sourceUrl: "https://example.com/a.htm",
      statements: {},
    },
  ]);
});
