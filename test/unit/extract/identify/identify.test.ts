import { describe, expect, it } from "vitest";
import type { Company } from "../../../../src/core/company.ts";
import { readIdentity } from "../../../../src/extract/identify/identify.ts";
import { readText } from "../../../../src/extract/read/read-text.ts";

const pagesOf = (pages: string[]) => readText(`${pages.join("\f")}\f`);
const identify = (...pages: string[]) => readIdentity(pagesOf(pages), []);
const codes = (...pages: string[]) => identify(...pages).listings.map((listing) => listing.stockCode);

describe("a mainland report", () => {
  const cover = (title: string) => `公司代码：609999    公司简称：虚构港口\n虚构港口股份有限公司\n${title}`;

  it.each([
    ["2024 年年度报告", "2024a4", "full"],
    ["2024年度报告", "2024a4", "full"],
    ["二〇二四年年报", "2024a4", "full"],
    ["2025 年半年度报告", "2025h2", "full"],
    ["2025年第一季度报告", "2025q1", "full"],
    ["2023年三季度报告（更新后）", "2023q3", "corrected"],
    ["2025 年半年度报告摘要", "2025h2", "summary"],
    ["2020年第一季度报告正文", "2020q1", "summary"],
    ["关于2024年年度报告的更正公告", undefined, "announcement"],
    ["2024年度业绩快报", "2024a4", "earnings_release"],
  ])("titled %s is %s, %s", (title, reportType, editionOrKind) => {
    const identity = identify(cover(title));
    expect(identity).toMatchObject({ market: "CN-A", stockCode: "609999", name: "虚构港口股份有限公司" });
    expect([identity.reportType, identity.edition ?? identity.kind]).toEqual([reportType, editionOrKind]);
  });

  it("is not taken for a notice because of the words after its title", () => {
    const body = "本公司保证本公告内容真实。\n重要内容提示：第一季度财务报表无审计报告";
    expect(identify(`${cover("2025年第一季度报告")}\n${body}`)).toMatchObject({
      reportType: "2025q1",
      edition: "full",
    });
  });

  it("takes its codes from its profile, not from a parent or a holding", () => {
    const pages = [
      "虚构港口股份有限公司\n2024 年年度报告",
      "重要提示",
      "释义\n母公司    指    虚构集团，股票代码：600001\n股票简称见后",
      "A 股股票简称    虚构港口    A 股股票代码    309999\nH 股股票简称    虛構港口    H 股股票代码    09998",
      "证券代码    证券简称\n600002      别家公司",
    ];
    expect(identify(...pages)).toMatchObject({ market: "CN-A", stockCode: "309999" });
    expect(codes(...pages)).toEqual(["309999", "09998"]);
  });

  it("is filed under its A shares, not its B shares", () => {
    expect(identify("证券代码：009999、209999    证券简称：虚构A、虚构B\n2025年第一季度报告").stockCode).toBe("009999");
  });

  it("never lets an English edition count as the full report", () => {
    expect(identify("Stock Code: 609999\nImaginary Port Co., Ltd.\nAnnual Report 2024")).toMatchObject({
      market: "CN-A",
      reportType: "2024a4",
      edition: "partial",
    });
  });
});

describe("a Hong Kong report", () => {
  const body = (period: string) =>
    `Listed on The Stock Exchange of Hong Kong Limited\n${`For the ${period}\n`.repeat(5)}`;
  const cover = (title: string) => `Imaginary Ferries Limited\n(Stock Code: 9998)\n${title}`;

  it.each([
    ["Annual Report 2024", "year ended 31 December 2024", "2024a4"],
    ["2024/25 Annual Report", "year ended 31st March, 2025", "2025a4"],
    ["Interim Report 2025", "six months ended June 30, 2025", "2025h2"],
    ["Interim Report 2024/2025", "six months ended 30 September 2024", "2025h2"],
    [
      "Third Quarterly Report 2022",
      "three months ended 30 September 2022 and nine months ended 30 September 2022",
      "2022q3",
    ],
    ["Interim Report 2024", "six months ended 30 September 2024", undefined],
  ])("titled %s for the %s is %s", (title, period, reportType) => {
    const identity = identify(cover(title), body(period), "In the year ended 31 December 2019");
    expect(identity.reportType).toBe(reportType);
    expect(identity).toMatchObject({
      market: "HK",
      stockCode: "09998",
      name: "Imaginary Ferries Limited",
      edition: "full",
    });
  });

  it("has its whole name where that mostly wraps", () => {
    const wrapped = 'The directors of Imaginary\nFerry Group Limited (the "Company") report.\n'.repeat(2);
    const whole = 'Imaginary Ferry Group Limited (the "Company") is listed.';
    const pages = ["(Stock Code: 9998)", body("year ended 31 December 2024"), wrapped, whole];
    expect(identify(...pages).name).toBe("Imaginary Ferry Group Limited");
  });

  it("knows a results announcement, with its dates in Chinese numerals", () => {
    const page =
      "香港聯合交易所有限公司對本公告的內容概不負責\n（股份代號：9998）\n截至二零二五年三月三十一日止年度\n全年業績公告";
    expect(identify(page)).toMatchObject({
      market: "HK",
      stockCode: "09998",
      reportType: "2025a4",
      kind: "earnings_release",
    });
  });

  it.each([
    "COMPANY SECRETARY    STOCK CODE\nA Person             9998",
    "Registered office\nStock Code\nHong Kong Stock Exchange: 9998\nBloomberg: 9998 HK",
    "Share registrar\nStock codes\nHKD counter 9998\nRMB counter 89998",
    "公司秘書\n股份代號    9998",
  ])("finds its code in %j and not in a director's past", (profile) => {
    const past =
      "Our company secretary served Other Limited\n(stock code: 1234), a company listed here, and Third Limited\n(stock code: 2345)\nuntil 2020.";
    expect(codes("Annual Report", body("year ended 31 December 2024"), past, profile)).toEqual(["09998"]);
  });

  it("is the H-share report of an issuer that prints both codes in Traditional Chinese", () => {
    const profile = "註冊辦事處\n股份代號\nA股：609999\nH股：9998\n香港聯合交易所";
    const pages = ["2024年度報告", "截至2024年12月31日止年度的財務報表", profile];
    expect(identify(...pages)).toMatchObject({ market: "HK", stockCode: "09998", reportType: "2024a4" });
    expect(codes(...pages)).toEqual(["609999", "09998"]);
  });

  it("is not a report of another exchange that also has stock codes", () => {
    expect(identify("Stock Code: 9998\nAnnual Report 2024\nTaiwan Stock Exchange").market).toBeUndefined();
  });
});

describe("an SEC filing", () => {
  const cover = (form: string, end: string, more = "") =>
    `SECURITIES AND EXCHANGE COMMISSION\nFORM ${form}\nFor the fiscal year ended ${end}\nThe Imaginary Stores Company\n(Exact name of registrant)\n${more}`;
  const PLAIN = cover("10-K", "December 31, 2016");
  const listed = (stockCode: string, name = "IMAGINARY STORES CO", cik = 1): Company => {
    return { market: "US", stockCode, names: [{ name, kind: "legal" }], issuerId: `cik:${cik}` };
  };

  it.each([
    ["January 31, 2025", "Sales rose in fiscal 2025 against fiscal 2024. ".repeat(6), "2025a4"],
    [
      "February 2, 2025",
      `${"Sales rose in fiscal 2024 against fiscal 2023. ".repeat(6)} We plan more in fiscal 2025.`,
      "2024a4",
    ],
    ["February 2, 2025", "Fiscal 2024 was the 53-week period ended February 2, 2025.", "2024a4"],
    ["February 1, 2025", "Sales    2024    2023    2022\n".repeat(3), "2024a4"],
    ["January 3, 2021", "", "2020a4"],
    ["June 30, 2023", "", "2023a4"],
    ["February 1, 2025", "", undefined],
    [
      "February 1, 2025",
      `${"In fiscal 2025 and fiscal 2024. ".repeat(6)} The year ended February 1, 2025 ("fiscal 2024")`,
      undefined,
    ],
  ])("takes the issuer's own label for a year ended %s (case %#)", (end, body, reportType) => {
    expect(identify(cover("10-K", end), body).reportType).toBe(reportType);
  });

  it.each([
    ["March 31, 2024", "Three months ended. ".repeat(3), "2024q1"],
    ["December 31, 2022", "Three and six months ended. See the year ended June 30, 2022.", "2023h2"],
    [
      "October 28, 2023",
      "39 weeks ended. In the third quarter of fiscal 2024 and the third quarter of fiscal 2023. ".repeat(2),
      "2024q3",
    ],
    [
      "October 28, 2023",
      "39 weeks ended. In the third quarter of 2023 and the third quarter of 2022. ".repeat(2),
      "2023q3",
    ],
    ["October 28, 2023", "Nine months ended.", undefined],
    ["June 30, 2024", "Nine months ended. See the year ended December 31, 2023.", undefined],
  ])("places a quarter ended %s (case %#)", (end, body, reportType) => {
    expect(identify(cover("10-Q", end), "Contents", body).reportType).toBe(reportType);
  });

  it.each([
    ["20-F", "2016a4", "full"],
    ["40-F", "2016a4", "full"],
    ["10-K/A", "2016a4", "amendment"],
    ["8-K", undefined, "current_report"],
  ])("on Form %s is %s, %s", (form, reportType, editionOrKind) => {
    const identity = identify(cover(form, "December 31, 2016"));
    expect([identity.market, identity.reportType, identity.edition ?? identity.kind]).toEqual([
      "US",
      reportType,
      editionOrKind,
    ]);
  });

  it("is found behind a letter to shareholders", () => {
    expect(identify("Dear", "fellow", "share", "holders", PLAIN).reportType).toBe("2016a4");
  });

  it("takes the share classes on its cover, and not its notes", () => {
    const table = `Securities registered pursuant to Section 12(b) of the Act:
      Class A Common Stock    IMG.A    NYSE\nClass B Common Stock    IMG.B    NYSE\n2% Notes due 2030    IMGN    NYSE`;
    expect(codes(cover("10-K", "December 31, 2024", table))).toEqual(["IMG-A", "IMG-B"]);
  });

  it("finds a ticker that it does not print by its whole name in the list", () => {
    const find = (...companies: Company[]) => readIdentity(pagesOf([PLAIN]), companies);
    expect(find(listed("IMGS-PA"), listed("IMGS"))).toMatchObject({ stockCode: "IMGS", listings: [] });
    expect(find(listed("IMGS", "IMAGINARY STORES LLC")).codeDoubt).toContain("no loaded company list has the name");
    expect(find(listed("IMGS"), listed("IMGT", undefined, 2)).stockCode).toBeUndefined();
  });

  it("takes a symbol from its body only when it is its own, on a US exchange", () => {
    const from = (sentence: string) => identify(PLAIN, "Contents", sentence).stockCode;
    expect(from('Our common stock trades on Nasdaq under the symbol "IMGS."')).toBe("IMGS");
    expect(from('We own part of Other Inc., listed on the NYSE under the symbol "OTHR".')).toBeUndefined();
    expect(from('Our common shares trade on the TSX under the symbol "IMG".')).toBeUndefined();
  });

  it("trusts its XBRL tags, and follows a changed ticker by the SEC's number", () => {
    const tags = {
      DocumentType: "10-Q",
      DocumentFiscalYearFocus: "2026",
      DocumentFiscalPeriodFocus: "Q2",
      TradingSymbol: "OLD",
      EntityCentralIndexKey: "0000000001",
    };
    const facts = Object.entries(tags).map(([name, value]) => ({ name: `dei:${name}`, value }));
    const find = (...companies: Company[]) => readIdentity([{ text: "Cover", layout: [], facts }], companies);
    expect(find()).toMatchObject({ market: "US", stockCode: "OLD", reportType: "2026h2", edition: "full" });
    expect(find(listed("NEW")).stockCode).toBe("NEW");
    expect(find(listed("OLD", "OTHER INC", 2))).toMatchObject({ stockCode: "OLD", issuerId: "cik:1" });
  });
});
