import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import iconv from "iconv-lite";
import { beforeEach, describe, expect, it } from "vitest";
import { filingHtml, hongKongPages, mainlandPages, textPdf } from "../../support/documents.ts";
import { makePdf } from "../../support/pdf.ts";
import { scratchFolder } from "../cli/fixtures.ts";
import { useLibrary } from "./harness.ts";

const library = useLibrary();
const root = scratchFolder();
let folders = 0;
beforeEach(() => library.empty());

/** Writes files into a new folder, and gives a function from a name to its path. */
async function folderOf(files) {
  const folder = join(root, String(folders++));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), await content);
  }
  return (name = "") => join(folder, name);
}

const mainland = (title, body, options?) => textPdf(mainlandPages("609999", title, body), options);
const hongKong = (title, body) => textPdf(hongKongPages("09998", title, "year ended 31 December 2024", body));
const tenK = (body, more = {}) =>
  filingHtml({ form: "10-K", ended: "December 31, 2024", tags: { TradingSymbol: "KITEZ" }, body, ...more });

async function matches(keyword, reportType = "2024a4") {
  const [text] = await library.server.call("financialKeywordSearch", { keywords: [keyword], reportType });
  return Number(/\d+/.exec(text)[0]);
}

describe("what a file is", () => {
  it("comes from its own pages, and a second run changes nothing", async () => {
    const at = await folderOf({
      "1.pdf": mainland("2024年年度报告", "港口吞吐量"),
      "deeper/2.PDF": hongKong("Annual Report 2024", "Ferry fares"),
      "3.htm": tenK("Kite sales"),
      "3_d2.htm": "<html><p>Statements of string</p></html>",
      "3_files/menu.html": "<p>Menu</p>",
      "4.html": tenK("Hats", { name: "Fictional Hats Corp.", tags: {} }),
      "._1.pdf": "left by an archiver",
      "tickers.json": '{"0":{"cik_str":9900002,"ticker":"HATZ","title":"FICTIONAL HATS CORP /DE/"}}',
    });
    const command = [at(), "--companies", at("tickers.json")];
    expect((await library.ingest(...command)).all).toMatch(/\[4\/4\] loaded .*\n.*4 reports loaded, 9 pages, 0 failed/);
    expect(await library.names()).toEqual([
      "CN-A:609999 2024a4",
      "HK:09998 2024a4",
      "US:HATZ 2024a4",
      "US:KITEZ 2024a4",
    ]);
    expect(await library.company("HK", "Imaginary Ferries")).toMatchObject({ stockCode: "09998" });
    expect(await library.text("US:KITEZ 2024a4")).toMatch(/Kite sales.*Page 3 ---\nStatements of string/s);

    const stored = () => library.server.library.request("GET", "reports/HK/09998/2024a4");
    const before = await stored();
    expect((await library.ingest(...command)).all).toContain(
      "0 companies new or changed, 4 reports unchanged, 0 failed",
    );
    expect(await stored()).toEqual(before);
  });

  it("comes from flags, which can later give it another name and source", async () => {
    const at = await folderOf({ "a.txt": "Tea\f\fBiscuits", "b.html": "<p>Crumbs</p>" });
    const flags = [
      at("a.txt"),
      "--exhibit",
      at("b.html"),
      "--market",
      "hk",
      "--code",
      "9997",
      "--report-type",
      "FY2024",
    ];
    expect((await library.ingest(...flags, "--name", "Fictional Tea")).exitCode).toBe(0);
    expect(await library.text("HK:09997 2024a4")).toMatch(/Page 3 ---\nBiscuits.*Page 4 ---\nCrumbs/s);
    const { all } = await library.ingest(...flags, "--name", "Fictional Chai", "--source-url", "https://example.com/a");
    expect(all).toContain("updated the name and source URL of HK:09997 2024a4");
    expect(await library.headers()).toMatchObject([{ sourceUrl: "https://example.com/a", pageCount: 4 }]);
    expect(await library.company("HK", "Fictional Tea")).toMatchObject({ stockName: "Fictional Chai" });
  });

  it("comes from a telling name, or a list whose paths start at the list", async () => {
    const at = await folderOf({
      "named/CN-A_009901_2023a4.txt": "一",
      "named/us_brkz.b_2025Q2 (1).txt": "Two",
      "pdf/three, final.txt": "Three",
      "lists/all.csv": [
        "file,market,stockCode,stockName,reportType",
        '"..\\pdf\\three, final.txt",HK,9903,Fictional Three,2024h2',
        "missing.pdf,HK,9904,,2024a4",
        "four.pdf,Mars,9904,,2024a4",
      ].join("\n"),
    });
    const { stderr, exitCode } = await library.ingest(at("named"), at("lists/all.csv"));
    expect(await library.names()).toEqual(["CN-A:009901 2023a4", "HK:09903 2024h2", "US:BRKZ-B 2025h2"]);
    expect(stderr).toMatch(/Row 4 of .*'Mars' is not a market.*\n.*missing\.pdf: The file cannot be opened/);
    expect(exitCode).toBe(1);
  });

  it("is never guessed, and never filed against its own word without --force", async () => {
    const at = await folderOf({ "plain.txt": "Notes", "CN-A_609999_2023a4.pdf": mainland("2024年年度报告", "正文") });
    const { stderr } = await library.ingest(at());
    expect(stderr).toMatch(/plain\.txt: .*Say what it is with --market .* and --code/);
    expect(stderr).toMatch(/2023a4\.pdf: The file says it is the report for 2024a4, not for 2023a4.*--force/);
    expect(await library.names()).toEqual([]);
    await library.ingest(at("CN-A_609999_2023a4.pdf"), "--force");
    expect(await library.names()).toEqual(["CN-A:609999 2023a4"]);
  });
});

describe("a document that is no periodic report", () => {
  const documents = async () =>
    (await library.server.library.listDocuments()).map(({ stockCode, kind, reportType, title, publishedOn }) =>
      [stockCode, kind, reportType, title, publishedOn].filter(Boolean).join(" | "),
    );

  it("is placed by a name that only a later file of the run makes known", async () => {
    const at = await folderOf({
      "1.txt": "虚构灯塔股份有限公司\n关于聘任财务总监的公告",
      "2.txt": "证券代码：609995\n虚构灯塔股份有限公司\n2024年年度报告摘要",
    });
    expect((await library.ingest(at(), "--readers", "1")).exitCode).toBe(0);
    expect(await documents()).toEqual([
      "609995 | summary | 2024a4 | 2024年年度报告摘要",
      "609995 | announcement | 关于聘任财务总监的公告",
    ]);
  });

  it("takes its kind, title and date from a list, and keeps its id when flags correct them", async () => {
    const at = await folderOf({
      "a.txt": "Dear holders",
      "list.csv": "file,market,stockCode,kind,title,publishedOn\na.txt,US,KITEZ,Current Report,A letter,2025/3/4",
    });
    await library.ingest(at("list.csv"));
    expect(await documents()).toEqual(["KITEZ | current_report | A letter | 2025-03-04"]);
    const [{ id }] = await library.server.library.listDocuments();
    expect((await library.ingest(at("list.csv"))).stdout).toContain("1 report unchanged");
    const { stdout } = await library.ingest(at("a.txt"), "--title", "To holders", "--published-on", "2025-03-05");
    expect(stdout).toContain("updated the title and date");
    await library.ingest(at("a.txt"), "--kind", "announcement");
    expect(await documents()).toEqual(["KITEZ | announcement | To holders | 2025-03-05"]);
    expect(await library.server.library.listDocuments()).toMatchObject([{ id }]);
  });
});

it("a short text or list in GBK is refused with the flag that loads it", async () => {
  const at = await folderOf({
    "CN-A_609994_2024a4.txt": iconv.encode("营业收入", "gbk"),
    "list.csv": iconv.encode("market,stockCode,stockName\nCN-A,609994,虚构", "gbk"),
  });
  const command = [at("CN-A_609994_2024a4.txt"), "--companies", at("list.csv")];
  expect((await library.ingest(...command)).stderr.match(/--encoding gbk/g)).toHaveLength(2);
  expect((await library.ingest(...command, "--encoding", "GBK")).exitCode).toBe(0);
  expect(await library.text("CN-A:609994 2024a4")).toContain("营业收入");
  expect(await library.company("CN-A", "609994")).toMatchObject({ stockName: "虚构" });
});

it("a bad file is named with its cause, the others load, and an earlier copy stays whole", async () => {
  const whole = await textPdf(["Earlier copy", "", "Last page"], { ownerPassword: "owner" });
  await library.ingest((await folderOf({ "US_CUTZ_2024a4.pdf": whole }))());
  const at = await folderOf({
    "US_CUTZ_2024a4.pdf": whole.subarray(0, whole.length / 2),
    "US_GOODZ_2024a4.pdf": textPdf(["Good"]),
    "empty.pdf": "",
    "error.pdf": "<html><body>Not found</body></html>",
    "locked.pdf": textPdf(["Secret"], { userPassword: "secret" }),
    "scan.pdf": makePdf([(pdf) => pdf.rect(10, 10, 50, 50).fill()]),
  });
  const { stdout, stderr, exitCode } = await library.ingest(at(), at("absent"));
  const causes = [/CUTZ.*cut short/, /empty\.pdf.*is empty/, /error\.pdf.*HTML page/, /locked\.pdf.*password/];
  for (const cause of [...causes, /scan\.pdf.*OCR/, /absent: There is no such file/]) expect(stderr).toMatch(cause);
  expect(stdout).toContain("1 report loaded, 1 page, 6 failed");
  expect(exitCode).toBe(1);
  expect(await library.text("US:CUTZ 2024a4")).toMatch(/Earlier copy.*Page 3 ---\nLast page/s);
});

describe("a second document for a report", () => {
  it("replaces it and leaves no stale match, but not in a dry run", async () => {
    const at = await folderOf({ "old/US_KITEZ_2024a4.txt": "One\fWalrus", "new/US_KITEZ_2024a4.txt": "Narwhal" });
    await library.ingest(at("old"));
    expect((await library.ingest(at("new"), "--dry-run")).stdout).toContain("would replace US:KITEZ 2024a4");
    expect([await matches("walrus"), await matches("narwhal")]).toEqual([1, 0]);
    expect((await library.ingest(at("new"))).stdout).toContain("1 report replaced");
    expect([await matches("walrus"), await matches("narwhal")]).toEqual([0, 1]);
  });

  it("says what it loses by replacing it", async () => {
    const at = await folderOf({ "US_SAMPLE_2024a4.txt": "A stub" });
    await library.ingest("scripts/samples/US_SAMPLE_2024a4.pdf");
    expect((await library.ingest(at())).stdout).toMatch(
      /kept as doc_\w+; WARNING: this one has 1 readable page where that has \d+, and lacks its .*balance sheet.*figures for .*revenue/,
    );
  });

  it("leaves a correction, or a full year, the period's best in either order, and both stay", async () => {
    const year = (ticker) => tenK("better", { ended: "June 30, 2024", tags: { TradingSymbol: ticker } });
    const transition = (ticker) => tenK("worse", { form: "10-KT", tags: { TradingSymbol: ticker } });
    const corrected = (code) => mainlandPages(code, "2024年年度报告（更正后）", "better").join("\f");
    const original = (code) => mainlandPages(code, "2024年年度报告", "worse").join("\f");
    const at = await folderOf({
      ...{ "1/a.txt": corrected("609981"), "2/a.txt": original("609981") },
      ...{ "1/b.txt": original("609982"), "2/b.txt": corrected("609982") },
      ...{ "1/c.htm": year("YEARA"), "2/c.htm": transition("YEARA") },
      ...{ "1/d.htm": transition("YEARB"), "2/d.htm": year("YEARB") },
    });
    for (const folder of ["1", "2"]) await library.ingest(at(folder), "--readers", "1");
    expect([await matches("better"), (await library.server.library.listDocuments()).length]).toEqual([4, 8]);
  });

  const editions = () =>
    folderOf({
      "full/a.pdf": mainland("2024年年度报告", "whole"),
      "full/b.pdf": hongKong("Annual Report 2024", "whole"),
      "full/c.htm": tenK("whole"),
      "brief/a.pdf": mainland("2024年年度报告摘要", "brief"),
      "brief/b.pdf": hongKong("Annual Results Announcement", "brief"),
      "brief/c.htm": tenK("brief", { form: "10-K/A" }),
    });

  it("never replaces it as a summary, an announcement or an amendment, unless forced", async () => {
    const at = await editions();
    await library.ingest(at("full"));
    const { stdout, exitCode } = await library.ingest(at("brief"));
    expect(stdout.match(/2024a4 stays the better document.*--force/g)).toHaveLength(3);
    expect([exitCode, await matches("whole")]).toEqual([0, 3]);
    await library.ingest(at("brief"), "--force");
    expect([await matches("whole"), await matches("brief")]).toEqual([0, 3]);
  });

  it("gives way to the full report in the same folder, on every run", async () => {
    const at = await editions();
    for (const status of ["loaded", "unchanged"]) {
      expect((await library.ingest(at())).stdout).toMatch(new RegExp(`6 reports ${status}.* 0 failed`));
      expect([await matches("whole"), await matches("brief")]).toEqual([3, 0]);
    }
  });

  it("loses to the earlier of two full ones, on every run", async () => {
    const at = await folderOf({ "a/US_KITEZ_2024a4.txt": "Walrus\f".repeat(900), "b/US_KITEZ_2024a4.txt": "Narwhal" });
    for (const _ of [1, 2]) {
      expect((await library.ingest(at())).exitCode).toBe(0);
      expect(await matches("narwhal")).toBe(0);
    }
  });
});

it.each([
  [[], "There is nothing to load"],
  [["--market", "HK", "--fetch", "HK:9998"], "describe a file, and none was given"],
  [["a.pdf", "--years", "2"], "go with --fetch"],
  [["a.pdf", "--report-type", "2024q4"], "'2024q4' is not a report type"],
  [["a.pdf", "--kind", "memo"], "'memo' is not a kind of document"],
  [["a.pdf", "--published-on", "03/04/2025"], "day or its month first"],
  [["a.pdf", "--encoding", "chinese-ish"], "such as gbk"],
  [["a.pdf", "--kinds", "summary"], "go with --fetch"],
  [["--fetch", "US:KITEZ", "--published-from", "2025-02-01", "--published-to", "2025-01-01"], "Swap the two dates"],
  [["--fetch", "700"], "could be in more than one market"],
  [["US:KITEZ"], "put --fetch before it"],
  [["scripts/samples", "--report-type", "2024a4"], "describe one report, but 23 were given"],
])("folio ingest %j is refused", async (args, cause) => {
  const { stderr, exitCode } = await library.ingest(...args);
  expect(stderr).toContain(cause);
  expect(exitCode).toBe(1);
});

it("folio reanalyse restores outlines and figures from the stored pages", async () => {
  await library.ingest("scripts/samples/US_SAMPLE_2024a4.pdf", "scripts/samples/HK_99001_2024a4.pdf");
  const client = library.server.library;
  const read = async () => Promise.all((await library.headers()).map((header) => client.getReport(header)));
  const fresh = await read();
  expect(fresh[1].analysis.figures.length).toBeGreaterThan(5);
  const analysis = { outline: { chapters: [], statements: [] }, tables: [], figures: [], missing: [] };
  for (const report of fresh) await client.putDocument({ ...report, analysis }, { analyserVersion: 1 });
  expect((await library.run(["list"])).stdout).toMatch(/\(stale\).*Stale: 2.*folio reanalyse/s);

  expect((await library.run(["reanalyse", "--dry-run"])).stdout).toContain("2 reports to reanalyse");
  expect((await library.run(["reanalyse", "US:SAMPLE", "2024"])).stdout).toContain("changed, with 0 before");
  expect(await read()).toEqual([{ ...fresh[0], analysis }, fresh[1]]);
  expect((await library.run(["reanalyse"])).stdout).toMatch(/Up to date: 1 of 2.*HK:99001.*1 report reanalysed/s);
  expect((await library.run(["reanalyse", "--all"])).stdout).toMatch(/US:SAMPLE 2024a4.*as before/);
  expect(await read()).toEqual(fresh);
  expect((await library.run(["reanalyse", "US:NOPE"])).exitCode).toBe(1);
});

it("company lists and reports merge to the same company in any order", async () => {
  const files = (code) => ({
    "exchange.csv": `ts_code,name,enname,list_date\n${code}.SZ,虚构${code},"Imaginary No${code} Co., Ltd.",19910403`,
    "own.csv": `market,stockCode,stockName,listingDate\nCN-A,${code},,`,
    "reports.csv": `file,market,stockCode,stockName,reportType\na.txt,CN-A,${code},别名${code},2024a4`,
    "a.txt": `正文${code}`,
  });
  const [a, b] = await Promise.all(["009911", "009912"].map((code) => folderOf(files(code))));
  await library.ingest("--companies", a("exchange.csv"), b("own.csv"));
  await library.ingest(a("reports.csv"), b("reports.csv"));
  await library.ingest("--companies", a("own.csv"), b("exchange.csv"));
  for (const stockCode of ["009911", "009912"]) {
    const known = { stockCode, market: "CN-A", listingDate: "1991-04-03" };
    expect(await library.company("CN-A", `虚构${stockCode}`)).toEqual({ ...known, stockName: `别名${stockCode}` });
    expect(await library.company("CN-A", `Imaginary No${stockCode}`)).toMatchObject(known);
  }
});
