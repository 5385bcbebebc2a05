import { hongKongPages, textPdf, workbook } from "../../../support/documents.ts";

const [ANNUAL, INTERIM, QUARTERLY, FINAL_RESULTS, INTERIM_RESULTS] = ["40100", "40200", "40300", "13300", "13400"];
const [INSIDE_INFORMATION, CIRCULAR] = ["19750", "26800"];
const CATEGORY_NAMES = {
  [ANNUAL]: "Financial Statements&#x2f;ESG Information - [Annual Report]",
  [INTERIM]: "Financial Statements&#x2f;ESG Information - [Interim&#x2f;Half-Year Report]",
  [QUARTERLY]: "Financial Statements&#x2f;ESG Information - [Quarterly Report]",
  [FINAL_RESULTS]: "Announcements and Notices - [Final Results &#x2f; Dividend or Distribution]",
  [INTERIM_RESULTS]: "Announcements and Notices - [Interim Results]",
  [INSIDE_INFORMATION]: "Announcements and Notices - [Inside Information &#x2f; Profit Warning]",
  [CIRCULAR]: "Circulars - [Other]",
};
/** Only a filing's categories say that it was withdrawn. In this file, its title ends with this mark. */
const WITHDRAWN = " [withdrawn]";

/** Notices are `[category, date, title, period printed in the file, number of section files]`, newest first. */
const fictionalIssuers = () => ({
  7001: {
    code: "09998",
    names: ["IMAGINARY FERRY", "虛構渡輪"],
    notices: [
      [INTERIM, "2025-08-26", "INTERIM REPORT 2025", "six months ended 30 June 2025"],
      [INSIDE_INFORMATION, "2025-07-15", "PROFIT WARNING", "six months ended 30 June 2025"],
      [CIRCULAR, "2025-06-20", "PROPOSED SHARE CONSOLIDATION"],
      [ANNUAL, "2025-06-10", `ANNUAL REPORT 2024${WITHDRAWN}`, "year ended 31 December 2024"],
      [ANNUAL, "2025-06-02", "SUPPLEMENTAL ANNOUNCEMENT TO THE ANNUAL REPORT 2024"],
      [ANNUAL, "2025-04-09", "Environmental, Social &amp; Governance Report 2024"],
      [ANNUAL, "2025-04-08", "ANNUAL REPORT 2024", "year ended 31 December 2024"],
      [
        FINAL_RESULTS,
        "2025-03-19",
        "ANNUAL RESULTS FOR THE YEAR ENDED 31 DECEMBER 2024",
        "year ended 31 December 2024",
      ],
      [ANNUAL, "2024-04-08", "ANNUAL REPORT 2023", "year ended 31 December 2023", 2],
    ],
  },
  7002: {
    code: "09997",
    names: ["MARCH HARE", "三月兔"],
    notices: [
      [INTERIM, "2025-12-15", "Interim Report 2025", "six months ended 30 September 2025"],
      [INTERIM_RESULTS, "2025-11-27", "Interim Results for the Six Months Ended 30th September, 2025"],
      ...Array.from({ length: 110 }, () => [ANNUAL, "2025-07-30", "Notification Letter and Request Form"]),
      [ANNUAL, "2025-07-24", "2024&#x2f;2025 Annual Report", "year ended 31 March 2025"],
    ],
  },
  7003: {
    code: "08996",
    names: ["TINY GEM", "小寶石"],
    notices: [
      [QUARTERLY, "2023-11-13", "Third Quarterly Report 2023", "nine months ended 30 September 2023"],
      [QUARTERLY, "2023-08-11", "First Quarterly Report 2023/24", "three months ended 30 June 2023"],
    ],
  },
  6001: { code: "09998", names: ["OLD HOLDER", "舊主"], isDelisted: true, notices: [] },
  6002: {
    code: "09995",
    names: ["GONE MILLS", "已去紗廠"],
    isDelisted: true,
    notices: [[ANNUAL, "2012-04-20", "Annual Report 2011", "year ended 31 December 2011"]],
  },
});

function rowsOf(stockId, { code, notices }) {
  return notices.map(([category, date, title, period, sections], at) => {
    const stem = `/listedco/listconews/sehk/${date.slice(0, 4)}/${stockId}${notices.length - at}`;
    const pages = hongKongPages(code, title.replace("&#x2f;", "/"), period, `Text published on ${date}`);
    const row = {
      TITLE: title.replace(WITHDRAWN, ""),
      LONG_TEXT: (title.endsWith(WITHDRAWN) ? "(Cancelled and Reissued) " : "") + CATEGORY_NAMES[category],
      STOCK_CODE: `${code}<br/>8${code.slice(1)}`,
      DATE_TIME: `${date.split("-").reverse().join("/")} 17:02`,
      FILE_TYPE: sections ? "HTM" : "PDF",
      FILE_LINK: `${stem}.${sections ? "htm" : "pdf"}`,
    };
    return { row, category, day: date.replaceAll("-", ""), stem: `www1.hkexnews.hk${stem}`, pages };
  });
}

function search(issuers, { stockId, category, t1code, t2code, fromDate, toDate, rowRange }) {
  const isFound = category === (issuers[stockId].isDelisted ? "1" : "0");
  const rows = (isFound ? rowsOf(stockId, issuers[stockId]) : [])
    .filter((row) => ["-2", `${row.category[0]}0000`].includes(t1code) && ["-2", row.category].includes(t2code))
    .filter(({ day }) => day >= fromDate && day <= toDate);
  const sent = rows.slice(0, Number(rowRange)).map(({ row }) => row);
  return { result: JSON.stringify(sent.length > 0 ? sent : null), hasNextRow: rows.length > Number(rowRange) };
}

function file({ stem, pages }, path) {
  if (path === `${stem}.pdf`) return textPdf(pages);
  if (path !== `${stem}.htm`) return textPdf([pages[/(\d)\.pdf$/.exec(path)[1]]]);
  const links = pages.map((_, at) => `<a href="${stem.split("/").at(-1)}/${at}.pdf">Section</a>`);
  return `<html><a href="/help/guide.pdf">Help</a>${links.join("")}</html>`;
}

function securities(issuers, isChinese) {
  const listed = Object.values(issuers).filter(({ isDelisted }) => !isDelisted);
  return workbook([
    [isChinese ? "證券名單" : "List of Securities"],
    ["Updated as at 24/12/2025"],
    isChinese ? ["股份代號", "股份名稱", "分類"] : ["Stock Code", "Name of Securities", "Category"],
    ...listed.map(({ code, names }) => [code, names[Number(isChinese)], isChinese ? "股本" : "Equity"]),
    ["19999", "FERRY@EC2606A", isChinese ? "衍生權證" : "Derivative Warrants"],
  ]);
}

/** HKEXnews, and the exchange's List of Securities. */
export function hkexnewsStandIn() {
  const issuers = fictionalIssuers();
  function answer({ path, query }) {
    const [, inactive, language] =
      /^www1\.hkexnews\.hk\/ncms\/script\/eds\/(in)?activestock_sehk_([ec])/.exec(path) ?? [];
    if (language) {
      return Object.entries(issuers)
        .filter(([, { isDelisted }]) => !isDelisted === !inactive)
        .map(([id, { code, names }]) => ({ i: Number(id), c: code, n: names[Number(language === "c")] }));
    }
    if (path === "www1.hkexnews.hk/search/titleSearchServlet.do") return search(issuers, query);
    const lists = "services/trading/securities/securitieslists/ListOfSecurities";
    if (path === `www.hkex.com.hk/eng/${lists}.xlsx`) return securities(issuers, false);
    if (path === `www.hkex.com.hk/chi/${lists}_c.xlsx`) return securities(issuers, true);
    const found = Object.entries(issuers)
      .flatMap((entry) => rowsOf(...entry))
      .find(({ stem }) => path.replace(/(\/\d)?\.(pdf|htm)$/, "") === stem);
    return found && file(found, path);
  }
  return { issuers, answer };
}
