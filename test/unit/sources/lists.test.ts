import fc from "fast-check";
import iconv from "iconv-lite";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { readReportList } from "../../../scripts/ingest/report-list.ts";
import { readWatchlist } from "../../../scripts/ingest/watchlist.ts";
import { Refusal } from "../../../src/core/refusal.ts";
import { parseCompanyList } from "../../../src/sources/lists/company-list.ts";
import { dateReader } from "../../../src/sources/lists/dates.ts";
import { workbook } from "../../support/documents.ts";
import { scratchFiles } from "../../support/pdf.ts";

const save = scratchFiles();
const SEEDED = { seed: 6, numRuns: 150 };
const companies = (content) => parseCompanyList({ name: "list.csv", bytes: Buffer.from(content) });
const brief = async (content) =>
  (await companies(content)).map(({ market, stockCode, names, listingDate = "" }) =>
    [market, stockCode, ...names.map(({ name }) => name), listingDate].join(" ").trim(),
  );

const CLEAN = `market,stockCode,stockName,listingDate
CN-A,009901,虚构港口,1991-04-23
HK,09902,虚构渡轮,2004-06-16
US,NAN,Fictional Kites,
`;

describe("a company list saved from a spreadsheet", () => {
  it("is read when clean", async () => {
    expect(await brief(CLEAN)).toEqual([
      "CN-A 009901 虚构港口 xggk 1991-04-23",
      "HK 09902 虚构渡轮 xgdl 2004-06-16",
      "US NAN Fictional Kites",
    ]);
  });

  const dated = (first, second) => CLEAN.replace("1991-04-23", first).replace("2004-06-16", second);
  it.each([
    ["a BOM and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
    ["semicolons", CLEAN.replaceAll(",", ";")],
    ["tabs in UTF-16", iconv.encode(CLEAN.replaceAll(",", "\t"), "utf-16")],
    ["Chinese Windows' encoding", iconv.encode(`我们关注的上市公司名单，以及它们的上市日期\n${CLEAN}`, "gbk")],
    ["a title row and empty rows", `My companies,,,\n,,,\n${CLEAN}\n,,,\n`],
    ["codes that lost their zeros", CLEAN.replace("009901", "9901").replace("09902", "9902.0")],
    ["codes kept as text", CLEAN.replace("009901", '="009901"').replace("09902", "'09902")],
    ["other headings", CLEAN.replace(/.*/, "市场,Stock Code,name,上市日期")],
    ["dates with slashes and in Chinese", dated("1991/4/23", "2004年6月16日")],
    ["dates with the day first", dated("23.04.1991", "16.06.2004")],
    ["dates with the month first", dated("4/23/1991", "6/16/2004 0:00")],
    ["dates in words", dated("23-Apr-1991", '"June 16, 2004"')],
    ["a workbook", workbook(Papa.parse(CLEAN.replace("009901", "9901"), { dynamicTyping: { 1: true } }).data)],
  ])("is the same with %s", async (_, content) => {
    expect(await companies(content)).toEqual(await companies(CLEAN));
  });

  it.each([
    [dated("03/04/1991", "06/07/2004"), /Row 2 of list.csv: .*day or its month first/],
    [dated("4/23/91", "38154"), /Row 2 .*four-digit year.*Row 3 /],
    [CLEAN.replace("09902", "9.9E+03"), /Row 3 .*not a HK stock code/],
    [CLEAN.replace("Fictional Kites,", "Kites, Inc.,2001-01-01"), /Row 4 .*more cells than the header/],
    [CLEAN.replace("虚构港口", '"虚构港口'), /Row 2 .*quotation mark/],
    [CLEAN.replace("listingDate", "listngDate"), /unknown column 'listngDate'/],
    [CLEAN.replace("listingDate", "ticker"), /two columns for code/],
    [CLEAN.replace("market,", "region,"), /has no market column/],
    [iconv.encode(CLEAN.replace(/虚构../g, "Société Générale"), "windows-1252"), /encoding is unclear/],
    [iconv.encode(CLEAN, "gbk"), /encoding is unclear/],
    ["market,stockCode,stockName\n", /no rows/],
    ['{"fields":["cik"', /cut-off JSON/],
    ["Dear reader", /no header of a company list/],
  ])("is refused with the cause (case %#)", (content, cause) => expect(companies(content)).rejects.toThrow(cause));
});

describe("an exchange's list", () => {
  it("from tushare goes by ts_code, since its market column is the board", async () => {
    const list =
      '"ts_code","symbol","name","cnspell","market","list_date"\n"009901.SZ","009901","虚构Ａ","xga","主板","19910403"';
    expect(await brief(list)).toEqual(["CN-A 009901 虚构A xga 1991-04-03"]);
  });

  it("from the SEC joins share classes, and drops warrants only beside a share", async () => {
    const data = [
      [1, "KITES INC /DE/", "KITE", "NYSE"],
      [1, "KITES INC /DE/", "KITE-PA", null],
      [1, "KITES INC /DE/", "KITEW", "Nasdaq"],
      [2, "Arrows Corp", "ARROW", "OTC"],
    ];
    const list = await companies(JSON.stringify({ fields: ["cik", "name", "ticker", "exchange"], data }));
    expect(list.map(({ stockCode, issuerId, names }) => `${stockCode} ${issuerId} ${names[0].name}`)).toEqual([
      ...["KITE cik:1 KITES INC", "KITE-PA cik:1 KITES INC", "ARROW cik:2 Arrows Corp"],
    ]);
  });

  it("from HKEX makes a renminbi counter the same issuer", async () => {
    const header = ["Stock Code", "Name of Securities", "Category"];
    const rows = [
      header,
      ["09902", "FERRY", "Equity"],
      ["89902", "FERRY-R", "Equity"],
      ["02999", "FERRY RTS", "Equity"],
    ];
    expect((await companies(workbook(rows))).map(({ issuerId }) => issuerId)).toEqual(["hkex:09902", "hkex:09902"]);
  });
});

describe("a watchlist", () => {
  const read = async (content) => {
    const { items, faults } = await readWatchlist(save("watchlist", content));
    return [...items.map(({ market, stockCode }) => `${market}:${stockCode}`), ...faults.map(({ error }) => error)];
  };

  it.each([
    "# mine\r\nUS:kite.a  # the A shares\r\n\r\nHK： 9902\r\n609999",
    "US:KITE-A, 9902.HK; sh609999",
    "Name;Market;Code\nKites;US;KITE.A\nFerry;HK;9902\nPort;CN-A;609999",
    "Symbol,Exchange\nKITE-A,NYSE\n9902,HKEX\n609999,SSE",
    "Ticker\nKITE-A\n9902.HK\n609999.SS",
  ])("%j names three companies", async (content) => {
    expect(await read(content)).toEqual(["US:KITE-A", "HK:09902", "CN-A:609999"]);
  });

  it.each([
    ["My list\nUS:KITEZ", /Line 1 .*'My' names no market/],
    ["US:KITEZ\n9902", /Line 2 .*more than one market/],
    ["Symbol,Exchange\nKITEZ,NYSE\nTEAZ,LSE", /Row 3 .*'LSE' is not a market/],
  ])("%j keeps its good entry and names the other", async (content, cause) => {
    expect(await read(content)).toEqual(["US:KITEZ", expect.stringMatching(cause)]);
  });
});

describe("any list", () => {
  const letters = fc.constantFrom(..."ab虚é,;|\"' ");
  const name = fc.string({ unit: letters, maxLength: 8 }).map((text) => `K${text}z`.replace(/ +/g, " "));
  const day = fc.date({ min: new Date("1900-01-01"), max: new Date("2099-01-01"), noInvalidDate: true });
  const entry = fc.record({
    code: fc.integer({ min: 1, max: 99_999 }),
    name,
    day,
    year: fc.integer({ min: 1990, max: 2050 }),
  });
  const entries = fc.array(entry, { minLength: 1, maxLength: 5 });
  const style = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t"),
    newline: fc.constantFrom("\n", "\r\n", "\r"),
    quotes: fc.boolean(),
    top: fc.constantFrom("", "\uFEFF", "A title\n\n"),
  });
  const written = (rows, { top, ...config }) => top + Papa.unparse(rows, config);
  const iso = (date) => date.toISOString().slice(0, 10);
  const padded = (code) => String(code).padStart(5, "0");

  it("of companies gives back what was written", () => {
    const holds = async (rows, how) => {
      const cells = rows.map(({ code, name, day }) => ({ listingDate: iso(day), market: "HK", code, name }));
      const read = await companies(written(cells, how));
      expect(read.map(({ stockCode, names, listingDate }) => [stockCode, names[0].name, listingDate])).toEqual(
        rows.map(({ code, name, day }) => [padded(code), name, iso(day)]),
      );
    };
    return fc.assert(fc.asyncProperty(entries, style, holds), SEEDED);
  });

  it("of reports gives back what was written", () => {
    const holds = async (rows, how) => {
      const cells = rows.map(({ code, name, year }) => ({
        file: `/${name}`,
        market: "hk",
        code,
        name,
        reportType: year,
      }));
      expect(await readReportList(save("reports.csv", written(cells, how)))).toEqual({
        faults: [],
        items: rows.map(({ code, name, year }) => ({
          path: `/${name}`,
          claim: { market: "HK", stockCode: padded(code), name, reportType: `${year}a4` },
        })),
      });
    };
    return fc.assert(fc.asyncProperty(entries, style, holds), SEEDED);
  });

  it("has its dates read rightly or refused, whichever of day and month is first", () => {
    const holds = (days, isDayFirst) => {
      const texts = days.map((date) => iso(date).replace(/(\d+)-(\d+)-(\d+)/, isDayFirst ? "$3/$2/$1" : "$2/$3/$1"));
      const read = dateReader(texts);
      const isSettled = days.some((date) => date.getUTCDate() > 12);
      for (const [at, date] of days.entries()) {
        if (isSettled || date.getUTCDate() === date.getUTCMonth() + 1) expect(read(texts[at])).toBe(iso(date));
        else expect(() => read(texts[at])).toThrow("day or its month first");
      }
    };
    fc.assert(fc.property(fc.array(day, { minLength: 1, maxLength: 3 }), fc.boolean(), holds), SEEDED);
  });

  it("is read or refused, and never crashes its reader", () => {
    const piece = fc.constantFrom(
      ...["file,market,code,name,listingDate\n", "US:", "HK,", "700", '"', ",", "\n", "__proto__", "PK\x03\x04"],
      ...['{"fields":["cik","name","ticker"],"data":[', '{"result":', '[{"content":', "null", "[]", "}", "]}", "}]"],
    );
    const content = fc.array(fc.oneof({ arbitrary: piece, weight: 5 }, fc.string({ unit: "binary", maxLength: 3 })));
    const holds = async (parts) => {
      const path = save("any", parts.join(""));
      for (const { reason } of await Promise.allSettled([
        companies(parts.join("")),
        readReportList(path),
        readWatchlist(path),
      ])) {
        if (reason) expect(reason).toBeInstanceOf(Refusal);
      }
    };
    return fc.assert(fc.asyncProperty(content, holds), SEEDED);
  });
});
