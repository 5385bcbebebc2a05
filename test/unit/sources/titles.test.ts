import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { secContact } from "../../../scripts/ingest/sec-contact.ts";
import { reportTypeOfTitle } from "../../../src/sources/cninfo-titles.ts";
import { furtherFiles, periodicFilings } from "../../../src/sources/edgar-filings.ts";
import { annualPeriod, interimPeriod, isFullReport, quarterlyPeriod } from "../../../src/sources/hkexnews-titles.ts";
import { readOrigins } from "../../../src/sources/origins.ts";

describe("a cninfo title", () => {
  it.each([
    ["2024年年度报告", "2024a4"],
    ["虚构持续股份有限公司2024 年度报告全文", "2024a4"],
    ["<em>2024</em>年报", "2024a4"],
    ["二〇二四年年度报告(更新后)", "2024a4"],
    ["虚构港口2024年年度报告（修订稿）", "2024a4"],
    ["年度报告", "2024a4"],
    ["2025年半年度报告", "2025h2"],
    ["2025年第一季度报告", "2025q1"],
    ["2023年三季度报告", "2023q3"],
  ])("%s is the report %s", (title, reportType) => {
    expect(reportTypeOfTitle(title, "2025-08-30")).toBe(reportType);
  });

  it.each([
    ...["2024年年度报告摘要", "2024年年度报告（英文简版）", "2024年年度报告（已取消）", "2024年年度报告（更正前）"],
    ...["关于2024年年度报告的更正公告", "2024年年度报告披露提示性公告", "2024年度审计报告", "H股公告-2024年年度报告"],
    ...[
      "2024年度内部控制评价报告",
      "2020年第一季度报告正文",
      "2024年度社会责任报告",
      "监事会对2024年年度报告的审核意见",
    ],
  ])("%s is not the report", (title) => {
    expect(reportTypeOfTitle(title, "2025-08-30")).toBeUndefined();
  });

  it("is never a full report once it says 摘要, and never throws", () => {
    const words = fc.constantFrom("2024", "年", "半", "年度报告", "一季度报告", "（", "）", "更新后", "虚构", " ");
    const text = fc.array(
      fc.oneof(
        words,
        fc.string({ maxLength: 2 }).filter((s) => !s.includes("<")),
      ),
    );
    const holds = (parts) => reportTypeOfTitle(`${parts.join("")}摘要`, "2025-01-01") === undefined;
    fc.assert(fc.property(text, holds), { seed: 6 });
  });
});

describe("an HKEXnews title", () => {
  it.each([
    ["2024 Annual Report (including the ESG Report)", true],
    ["Annual Report 2024 (Revised)", true],
    ["Clarification Announcement on the Interim Report", false],
    ["Summary Financial Report 2024", false],
    ["2024 Sustainability Report", false],
  ])("%s is a full report: %s", (title, isFull) => {
    expect(isFullReport(title)).toBe(isFull);
  });

  it.each([
    [annualPeriod, "二零二四年年報", "2025-04-01", "", "2024a4 stated"],
    [annualPeriod, "Annual Report 2024-25", "2025-07-20", "", "2025a4 stated"],
    [annualPeriod, "Annual Report", "2025-07-20", "year ended March 31, 2025", "2025a4 likely"],
    [annualPeriod, "Annual Report", "2025-04-20", "", "2024a4 unsure"],
    [interimPeriod, "Interim Report 2025", "2025-09-20", "", "2025h2 likely"],
    [interimPeriod, "2025/2026 Interim Report", "2025-12-20", "", "2026h2 stated"],
    [interimPeriod, "Interim Report 2025", "2025-12-20", "six months ended 30 September 2025", "2026h2 stated"],
    [interimPeriod, "Interim Report 2025", "2025-12-20", "", "2026h2 unsure"],
    [quarterlyPeriod, "1st Quarterly Report 2023", "2023-08-10", "three months ended 30 June 2023", "2024q1 stated"],
    [quarterlyPeriod, "2023 Third Quarterly Report", "2023-11-10", "", "2023q3 likely"],
  ])("is placed by its words and the results before it (case %#)", (place, title, publishedOn, period, placed) => {
    const results = [{ title: `Results for the ${period}`, publishedOn }];
    const { reportType, certainty } = place({ title, publishedOn }, results);
    expect(`${reportType} ${certainty}`).toBe(placed);
  });
});

describe("an EDGAR filing", () => {
  it.each([
    ["10-K", "2024-09-28", "0928", "2024a4 likely"],
    ["10-Q", "2023-12-30", "0928", "2024q1 likely"],
    ["10-Q", "2024-06-29", "0928", "2024q3 likely"],
    ["10-K", "2021-01-03", "0103", "2020a4 likely"],
    ["10-Q", "2023-07-02", "0103", "2023h2 likely"],
    ["10-K", "2025-02-02", "0202", "2025a4 unsure"],
  ])("%s for %s, with years ending %s, is expected to be %s", (form, date, yearEnd, placed) => {
    const page = {
      accessionNumber: ["1"],
      form: [form],
      filingDate: [date],
      reportDate: [date],
      primaryDocument: ["a"],
    };
    const [{ reportType, certainty }] = periodicFilings([page], yearEnd);
    expect(`${reportType} ${certainty}`).toBe(placed);
  });

  it("is continued by exhibit 13 or a second tagged file, also when only names are known", () => {
    const names = ["k.htm", "k_d2.htm", "ex131.htm", "ex1013.htm", "ex31.htm", "ex13.jpg", "R13.htm"];
    const documents = names.map((name) => ({ name }));
    expect(furtherFiles({ form: "10-K", document: "k.htm" }, documents)).toEqual(["k_d2.htm", "ex131.htm"]);
  });
});

it.each(["desk@example.com", "Fictional Research", "虚构 desk@example.com", "A a@example.com\r\nX: 1"])(
  "the SEC contact %j is refused",
  (contact) => expect(secContact(contact)).rejects.toThrow("must be a name and an e-mail address"),
);

it("a source's own origin wins over the common one, and must be a web address", () => {
  const origins = readOrigins({ FOLIO_SOURCES_ORIGIN: "http://all.test/", FOLIO_SEC_ORIGIN: "http://sec.test" });
  expect(origins).toMatchObject({ SEC: "http://sec.test", SEC_DATA: "http://all.test", HKEX: "http://all.test" });
  expect(() => readOrigins({ FOLIO_SSE_ORIGIN: "sse.test" })).toThrow("FOLIO_SSE_ORIGIN");
});
