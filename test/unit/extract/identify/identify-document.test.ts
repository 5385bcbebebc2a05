import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { explain } from "../../../../scripts/ingest/advice.ts";
import { companySchema } from "../../../../src/core/company.ts";
import { documentHeaderSchema } from "../../../../src/core/document.ts";
import { identifyDocument, withUnreadablePages } from "../../../../src/extract/identify/identify-document.ts";
import { Unidentified } from "../../../../src/extract/identify/unidentified.ts";
import { readText } from "../../../../src/extract/read/read-text.ts";

const listed = (market, stockCode, name, issuerId?) => ({
  market,
  stockCode,
  issuerId,
  names: [{ name, kind: "short" }],
});
const COMPANIES = [
  listed("CN-A", "609999", "虚构港口"),
  listed("CN-A", "309998", "虚构医药股份有限公司"),
  listed("CN-A", "920997", "虚构北交"),
  listed("HK", "09998", "IMAGINARY FERRIES"),
  listed("US", "KITEZ", "Fictional Kites Inc", "cik:1"),
  listed("US", "MALLZ", "Imaginary Malls Inc", "cik:2"),
  listed("US", "TWINA", "Twin Corp", "cik:3"),
  listed("US", "TWINB", "Twin Ltd", "cik:4"),
];
const pagesOf = (text: string) => readText(`${text}\f`);
const identify = (text, more = {}) => identifyDocument({ pages: pagesOf(text), companies: COMPANIES, ...more });
function brief(text, more = {}) {
  const { stockCode, kind, reportType, edition, publishedOn } = identify(text, more).header;
  return [stockCode, kind, reportType, kind === "periodic_report" && edition, publishedOn].filter(Boolean).join(" ");
}
function refusal(text, more = {}) {
  try {
    return identify(text, more);
  } catch (error) {
    return Object.values(explain(error)).join(" ");
  }
}

const GUARANTEE = "本公司董事会及全体董事保证本公告内容不存在虚假记载。";
const mainland = (title, body = "") =>
  `证券代码：609999    证券简称：虚构港口    公告编号：2025-008\n虚构港口股份有限公司\n${title}\n${GUARANTEE}\n${body}`;
const DISCLAIMER =
  "Hong Kong Exchanges and Clearing Limited take no responsibility for the contents of this announcement.";
const hongKong = (title, body = "") =>
  `${DISCLAIMER}\nImaginary Ferries Limited\n(Stock Code: 9998)\n${title}\nThe board says so.\n${body}\nHong Kong, 27 June 2025`;
const form = (type, line, more = "", name = "Fictional Kites Inc.") =>
  `SECURITIES AND EXCHANGE COMMISSION\nFORM ${type}\n${line}\n${name}\n(Exact name of registrant)\n${more}`;
const tenK = (ticker, name) =>
  form(
    "10-K",
    "For the fiscal year ended December 31, 2020",
    `Securities registered pursuant to Section 12(b) of the Act:\nCommon Stock    ${ticker}    NYSE`,
    name,
  );
const signed = (date) => `\fThe registrant has duly caused this report to be signed on its behalf.\nDate: ${date}`;

describe("a mainland document", () => {
  it.each([
    ["2024年年度报告（更正后）", "periodic_report 2024a4 corrected"],
    ["2024年年度报告（更正前）", "periodic_report 2024a4 full"],
    ["2024年年度报告摘要（修订版）", "summary 2024a4"],
    ["2024年度业绩快报公告", "earnings_release 2024a4"],
    ["2025年前三季度业绩快报", "earnings_release 2025q3"],
    ["2024年度业绩快报修正公告", "announcement"],
    ["2024年年度业绩预告", "announcement"],
    ["关于2024年年度报告的\n更正公告", "announcement"],
    ["第五届董事会第二次会议决议公告", "announcement"],
    ["2024年年度股东大会会议资料", "other"],
    ["2024年度环境、社会及治理报告", "other"],
    ["2024年度监事会工作报告", "other"],
    ["利润分配方案", "other"],
  ])("titled %j is %s", (title, expected) => {
    expect(brief(mainland(title, "会议审议了2024年年度报告，并予通过。"))).toBe(`609999 ${expected}`);
  });

  it("is a report behind a cover that is a picture, whatever its contents list", () => {
    const text =
      "\f目录\n第一节 释义\n第二节 审计报告\f虚构港口股份有限公司 2024年年度报告\n股票简称    虚构港口    股票代码    609999";
    expect(identify(text).header).toMatchObject({ kind: "periodic_report", reportType: "2024a4", title: undefined });
  });

  it("has its title and the date under its signature", () => {
    const text = mainland("关于聘任\n财务总监的公告", "特此公告。\n虚构港口股份有限公司董事会\n二〇二五年四月二十八日");
    expect(identify(text).header).toMatchObject({ title: "关于聘任财务总监的公告", publishedOn: "2025-04-28" });
    expect(brief(text, { fileName: "609999_20250429_X.pdf" })).toContain("2025-04-29");
    expect(brief(text, { fileName: "saved 2025-12-01.pdf" })).toContain("2025-04-28");
  });

  it("that prints no code is filed by a name that means one company", () => {
    const quarterly = (name) => `${name}\n2025年第一季度报告\n${GUARANTEE}`;
    expect(brief(quarterly("虚构医药股份有限公司"))).toBe("309998 periodic_report 2025q1 full");
    expect(brief(quarterly("广州虚构港口集团股份有限公司"), { fileName: "虚构港口：一季报.pdf" })).toMatch(/^609999/);
    expect(refusal(quarterly("虚构港口物流有限公司"))).toMatch(/prints no stock code.*--companies/);
  });

  it("is a correction when only its file's name says so", () => {
    expect(brief(mainland("2024年年度报告"), { fileName: "虚构港口：2024年年度报告（更正后）.pdf" })).toContain(
      "corrected",
    );
  });

  it("under Beijing's old code goes to the new one, and keeps the old as another code", () => {
    const { companies } = identify("证券代码：839997    证券简称：虚构北交\n虚构北交股份有限公司\n2023年年度报告");
    expect(companies.map(({ stockCode, issuerId }) => `${stockCode} ${issuerId}`)).toEqual([
      ...["920997 bse:虚构北交股份有限公司", "839997 bse:虚构北交股份有限公司"],
    ]);
  });
});

describe("a Hong Kong document", () => {
  const YEAR = "For the year ended 31 March 2025, as the annual report will show, revenue fell.";
  it.each([
    ["PROFIT WARNING", "announcement"],
    ["ANNUAL RESULTS ANNOUNCEMENT\nFOR THE YEAR ENDED 31 MARCH 2025", "earnings_release 2025a4"],
    ["INTERIM RESULTS FOR THE SIX MONTHS ENDED 31 DECEMBER 2024", "earnings_release 2025h2"],
    ["DELAY IN PUBLICATION OF THE ANNUAL RESULTS", "announcement"],
    ["INTERIM RESULTS OF A LISTED SUBSIDIARY\nFOR THE SIX MONTHS ENDED 30 JUNE 2024", "announcement"],
    ["預期截至2024年6月30日止六個月中期業績錄得虧損", "announcement"],
    ["POLL RESULTS OF THE ANNUAL GENERAL MEETING", "announcement"],
    ["SUPPLEMENTAL ANNOUNCEMENT TO THE\nANNUAL REPORT 2025", "announcement"],
  ])("titled %j is %s", (title, expected) => {
    expect(brief(hongKong(title, YEAR))).toBe(`09998 ${expected} 2025-06-27`);
    expect(identify(hongKong(title, YEAR)).header.title).toBe(title.replace("\n", " "));
  });

  const cover = (title) => `Imaginary Ferries Limited\n(Stock Code: 9998)\n${title}\fThe Stock Exchange of Hong Kong\n`;
  it.each(["NOTIFICATION LETTER\nAnnual Report 2025", "Sustainability Report", "Our fleet"])(
    "with the cover %j is no periodic report",
    (title) => expect(brief(cover(title) + YEAR)).toBe("09998 other"),
  );

  it.each([
    ["Our year", "Annual Report 2025\nStatement of financial position", "periodic_report 2025a4 full"],
    ["Our year", "See our annual report\nEmissions", "other"],
    ["THIS CIRCULAR IS IMPORTANT\nNo responsibility for the contents", "Annual Report 2025\nBalance sheet", "other"],
  ])("that is long, with the cover %j and pages of %j, is %s", (title, page, expected) => {
    expect(brief(cover(title) + `${page}\n${YEAR}\f`.repeat(12))).toBe(`09998 ${expected}`);
  });

  it("does not take a third quarter's three months for a first quarter", () => {
    const body = "The third quarter beat the first quarter and last year's third quarter.";
    const title = "RESULTS FOR THE THREE MONTHS ENDED 30 SEPTEMBER 2024";
    expect(identify(hongKong(title, body)).header.reportType).toBeUndefined();
    expect(identify(hongKong(title, `${body} Nine months ended 30 September 2024`)).header.reportType).toBe("2024q3");
  });

  it.each([
    ["for the eighteen months ended 30 June 2024", "2024-06-30"],
    ["for the period from 1 January 2023 to 30 June 2024", "2024-06-30"],
    ["截至二零二四年六月三十日止十八個月", "2024-06-30"],
    ["for the nine months ended 31 December 2024", "2024-12-31"],
  ])("that is an annual report %s covers a transition period", (period, periodEnd) => {
    const text = cover("Annual Report") + `${period}\nyear ended 31 December 2022\n`.repeat(4);
    expect(identify(text).header).toMatchObject({ reportType: "2024a4", edition: "transition", periodEnd });
  });

  it("that prints no code is filed by its name, or its file's", () => {
    const text = `${DISCLAIMER}\nCHANGE OF AUDITOR\n`;
    expect(brief(`${text}Imaginary Ferries Limited (the "Company") says so.`)).toBe("09998 announcement");
    expect(brief(text, { fileName: "2025-08-15_09997_OTHER_x.pdf" })).toBe("09997 announcement 2025-08-15");
  });
});

describe("a US document", () => {
  it("on Form 8-K or 6-K is a current report, dated by its signature", () => {
    const items = "Item 5.02 Departure of Directors; Election of Directors.\nItem 9.01 Exhibits";
    const text =
      form("8-K", "Date of Report (Date of earliest event reported): April 24, 2023", items) + signed("April 27, 2023");
    expect(brief(text)).toBe("KITEZ current_report 2023-04-27");
    expect(identify(text).header.title).toBe("Form 8-K of April 24, 2023: Departure of Directors");
    expect(brief(form("6-K", "For the month of May 2024") + signed("May 2, 2024"))).toBe(
      "KITEZ current_report 2024-05-02",
    );
    expect(brief(form("11-K", "For the fiscal year ended December 31, 2023"))).toBe("KITEZ other");
  });

  it.each([
    ["Reports Second Quarter 2024 Results", "the quarter ended June 30, 2024", "earnings_release 2024h2"],
    [
      "Reports Fourth Quarter Results\nExpects FY26 growth",
      'the quarter ended February 1, 2025 ("Q4 FY25")',
      "earnings_release 2025a4",
    ],
    ["Announces Fourth Quarter and Full Year 2023 Results", "the year", "earnings_release 2023a4"],
    ["Reports Third Quarter Results", "its fiscal 2025 third quarter", "earnings_release 2025q3"],
    [
      "Reports First Quarter Results",
      "the quarter ended March 31, 2024, compared to the first quarter of 2023",
      "earnings_release 2024q1",
    ],
    ["Reports First Quarter Results", "the quarter ended May 4, 2024", "earnings_release"],
    ["to Announce Second Quarter 2024 Results", "the quarter soon", "announcement"],
    ["Reports July Sales Results", "July", "announcement"],
  ])("headed %j, for %s, is %s", (headline, period, expected) => {
    const text = `Kites ${headline}\nSPRINGFIELD, March 6, 2025 -- Kites (NYSE: KITEZ) today announced results for ${period}. Revenue was $5 million.`;
    expect(brief(text)).toBe(`KITEZ ${expected} 2025-03-06`);
  });

  it("that is a release with no ticker is filed by the name in its headline, if that means one company", () => {
    const release = (name) => `${name} reports first quarter 2024 results\nRevenue was $5 million.`;
    expect(brief(release("Fictional Kites"))).toBe("KITEZ earnings_release 2024q1");
    expect(refusal(release("Twin"))).toContain("--code");
  });

  it("of a known company and no known kind is `other`, whatever its file is called", () => {
    const { header } = identify("Our year in pictures", { fileName: "FICTIONAL_KITES_2023_10K.pdf" });
    expect(header).toMatchObject({
      stockCode: "KITEZ",
      kind: "other",
      reportType: undefined,
      title: "FICTIONAL_KITES_2023_10K",
    });
  });

  it("takes from its file's name only a fiscal year that its pages leave open", () => {
    const text = form("10-K", "For the fiscal year ended February 1, 2025");
    expect(brief(text, { fileName: "KITES_2024_10K.pdf" })).toContain("2024a4");
    expect(refusal(text, { fileName: "KITES_2019_10K.pdf" })).toMatch(/2024 or 2025.*--report-type/);
  });

  it("is not dated by the period's end in its file's name", () => {
    expect(brief(tenK("KITEZ"), { fileName: "kitez-20201231.htm" })).toBe("KITEZ periodic_report 2020a4 full");
  });

  it.each(["10-KT", "10-K"])("for a transition period on Form %s has its own dates", (type) => {
    const { header } = identify(form(type, "For the transition period from July 1, 2024 to December 31, 2024"));
    expect(header).toMatchObject({ reportType: "2024a4", edition: "transition", periodEnd: "2024-12-31" });
  });

  it("filed jointly has the listed registrant's name and number", () => {
    const printed = identify(tenK("MALLZ", "Imaginary Malls, Inc.\nImaginary Malls Operating, L.P."));
    expect(printed.companies).toMatchObject([{ issuerId: "cik:2", names: [{ name: "Imaginary Malls, Inc." }] }]);
    const dimensions = ["dei:LegalEntityAxis=x:PartnershipMember"];
    const facts = [
      { name: "dei:DocumentType", value: "8-K" },
      { name: "dei:EntityRegistrantName", value: "Imaginary Malls Operating, L.P.", dimensions },
      { name: "dei:EntityCentralIndexKey", value: "0000000009", dimensions },
      { name: "dei:EntityRegistrantName", value: "Imaginary Malls, Inc." },
      { name: "dei:EntityCentralIndexKey", value: "0000000002" },
    ];
    const tagged = identify("", { pages: [{ text: "Cover", layout: [], facts }] });
    expect(tagged.companies).toMatchObject([{ stockCode: "MALLZ", names: [{ name: "Imaginary Malls, Inc." }] }]);
  });

  it.each([
    [tenK("OLDZ"), {}, ["KITEZ", "OLDZ"]],
    [tenK("OLDZ", "Erstwhile, Inc."), { fileName: "FICTIONAL_KITES_2020.pdf" }, ["KITEZ", "OLDZ"]],
    [tenK("OLDZ"), { given: { stockCode: "KITEZ" } }, ["KITEZ", "OLDZ"]],
    [tenK("OLDZ", "Erstwhile, Inc."), { given: { stockCode: "OLDZ", name: "Fictional Kites" } }, ["OLDZ", "KITEZ"]],
  ])("under a ticker that its company has given up ties both codes to one issuer (case %#)", (text, more, codes) => {
    expect(identify(text, more).companies).toMatchObject(codes.map((stockCode) => ({ stockCode, issuerId: "cik:1" })));
  });

  it("under a ticker that another issuer now has goes to the company of its name", () => {
    expect(identify(tenK("MALLZ")).companies).toMatchObject([{ stockCode: "KITEZ", issuerId: "cik:1" }]);
  });

  it("that is a press release ties no tickers", () => {
    const release = "Fictional Kites announces a merger\nOther Inc. (NYSE: OTHRZ) today announced it.";
    expect(identify(release, { fileName: "FICTIONAL_KITES_2020.pdf" }).companies).toHaveLength(1);
  });

  it("is not tied to another company by the user's code alone, nor away from a ticker that is still listed", () => {
    expect(refusal(tenK("OLDZ", "Erstwhile, Inc."), { given: { stockCode: "KITEZ" } })).toContain("a report of OLDZ");
    expect(
      identify(tenK("MALLZ", "Erstwhile, Inc."), { fileName: "FICTIONAL_KITES_2020.pdf" }).companies,
    ).toMatchObject([{ stockCode: "MALLZ" }]);
  });
});

describe("what the user gives", () => {
  const KEY = { market: "CN-A", stockCode: "609999", reportType: "2024a4" };
  const REPORT =
    "虚构港口股份有限公司\n2024年年度报告\f股票简称    虚构港口\nA股股票代码    609999\nH股股票代码    09998";

  it("is filled in from the file, and makes an unknown file a periodic report only with a period", () => {
    expect(identify(REPORT).header).toMatchObject(KEY);
    expect(identify("Notes", { given: KEY }).header).toMatchObject({ ...KEY, kind: "periodic_report" });
    expect(brief("Notes", { given: { market: "HK", stockCode: "09998" } })).toBe("09998 other");
  });

  it("sets the kind, title and date", () => {
    const given = { kind: "announcement", title: "Mine", publishedOn: "2025-01-02" };
    expect(identify(REPORT, { given }).header).toMatchObject({ ...given, reportType: undefined });
  });

  it.each([{ market: "HK" }, { stockCode: "9998" }])("%j picks an issuer's other listing", (given) => {
    expect(identify(REPORT, { given }).header).toMatchObject({ ...KEY, market: "HK", stockCode: "09998" });
  });

  it("is asked for by just the flags that would settle the file", () => {
    expect(refusal("Notes")).toMatch(/^The file has no SEC cover page.*with --market \(CN-A, HK or US\) and --code/);
    expect(refusal("Notes", { given: { stockCode: "09998", kind: "periodic_report" } })).toMatch(/with --report-type/);
    expect(refusal("Notes", { given: { stockCode: "9997" } })).toMatch(/with --market \(CN-A, HK or US\)\.$/);
  });

  it.each([
    [{ market: "US", stockCode: "KITEZ" }, "--market"],
    [{ stockCode: "600001" }, "--code"],
    [{ reportType: "2023a4" }, "--report-type"],
  ])("%j is refused, since the file contradicts it, unless forced", (given, flag) => {
    expect(refusal(REPORT, { given })).toContain(`Correct ${flag}`);
    expect(identify(REPORT, { given, force: true }).header).toMatchObject(given);
  });

  it("under force does not rename another company", () => {
    expect(identify(REPORT, { given: { stockCode: "600001" }, force: true }).companies).toMatchObject([{ names: [] }]);
  });
});

it("a correction that is mostly unreadable ranks below the whole editions", () => {
  const header = { kind: "periodic_report", edition: "corrected" };
  expect(withUnreadablePages(header, [2], 10)).toMatchObject({ edition: "corrected", unreadablePages: [2] });
  expect(withUnreadablePages(header, [2, 3], 3).edition).toBe("partial");
});

it("any pages under any name give a header that the library takes, or a refusal", () => {
  const piece = fc.constantFrom(
    ...[
      mainland("2024年年度报告"),
      hongKong("ANNUAL RESULTS"),
      tenK("OLDZ"),
      "\f",
      "\n",
      "(NYSE: KITEZ)",
      "609999",
      "_",
    ],
    ...[
      "Kites reports Q4 FY99 results, EPS 1",
      "year ended 31 February 2024",
      "99 months ended 1 May 0001",
      "20259999",
    ],
    ...["董事会 9999年1月1日", "2024Q4_EARNINGS", "Annual Report", "09998"],
  );
  const text = fc
    .array(fc.oneof(piece, piece, fc.string({ maxLength: 4 })), { minLength: 1, maxLength: 6 })
    .map((parts) => parts.join(""));
  const holds = (body, fileName) => {
    try {
      const { header, companies } = identify(`.${body}`, { fileName });
      documentHeaderSchema.parse({ ...header, sourceHash: "" });
      for (const company of companies) companySchema.parse(company);
    } catch (error) {
      expect(error).toBeInstanceOf(Unidentified);
    }
  };
  fc.assert(fc.property(text, text, holds), { seed: 14, numRuns: 300 });
});
