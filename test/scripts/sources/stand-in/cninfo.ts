import { mainlandPages, textPdf, workbook } from "../../../support/documents.ts";

const PAGE_SIZE = 30;

/** Announcements are `[date, title]`, newest first. A third item stands for the title on the cover. */
const fictionalIssuers = () => ({
  jjxt0009999: {
    stocks: { 609999: "虚构港口", 909999: "虚港B股" },
    announcements: [
      ["2025-09-05", "关于2025年半年度报告的更正公告"],
      ["2025-08-28", "2025年半年度报告摘要"],
      ["2025-08-28", "2025年半年度报告"],
      ["2025-07-10", "2025年半年度业绩预告"],
      ["2025-06-18", "公司章程"],
      ["2025-05-20", "2024年年度报告（英文版）"],
      ["2025-03-28", "2024年年度报告摘要"],
      ["2025-03-28", "虚构港口2024年年度报告"],
      ["2025-02-25", "2024年度业绩快报公告"],
      ["2024-06-10", "2023年年度报告（已取消）"],
      ["2024-05-11", "2023年年度报告（更正后）"],
      ["2024-03-29", "2023年年度报告"],
      ["2023-03-30", "2022年年度报告"],
    ],
  },
  9900009998: {
    stocks: { "009998": "虚  构Ａ" },
    announcements: [
      ...Array.from({ length: 29 }, (_, at) => ["2025-06-01", `关于2024年年度报告的第${at + 1}号提示性公告`]),
      ["2025-03-01", "2024年度报告"],
      ["2024-03-01", "年度报告", "2023年年度报告"],
      ...Array.from({ length: 40 }, () => ["2019-03-01", "2018年年度报告摘要"]),
    ],
  },
  gfbj0839997: { stocks: { 920997: "虚构北交" }, announcements: [["2025-04-20", "2024年年度报告"]] },
  gssz0009996: { stocks: { "009996": "虚构新股" }, announcements: [] },
});

function announcementsOf(orgId, { stocks, announcements }) {
  const code = Object.keys(stocks)[0];
  return announcements.map(([date, title, cover = title], at) => ({
    secCode: code,
    orgId,
    announcementTitle: title,
    announcementTime: Date.parse(`${date}T00:00+08:00`),
    adjunctUrl: `finalpage/${date}/${code}${announcements.length - at}.PDF`,
    adjunctType: "PDF",
    pages: mainlandPages(code, cover, `发布于${date}的正文`),
  }));
}

function categoryOf(title) {
  if (/业绩|章程/.test(title)) return "category_other";
  return `category_${/半年/.test(title) ? "bndbg" : /一季/.test(title) ? "yjdbg" : /三季/.test(title) ? "sjdbg" : "ndbg"}_szsh`;
}

function search(issuers, { stock = "", pageNum, plate, seDate, category }) {
  const [code, orgId] = stock.split(",");
  const [from, to] = seDate.split("~").map((date) => Date.parse(`${date}T00:00+08:00`));
  const isKnown = Object.keys(issuers[orgId]?.stocks ?? {})[0] === code && code.startsWith("920") === (plate === "bj");
  const rows = (isKnown ? announcementsOf(orgId, issuers[orgId]) : [])
    .filter(({ announcementTitle }) => category === "" || category.includes(categoryOf(announcementTitle)))
    .filter(({ announcementTime }) => announcementTime >= from && announcementTime <= to)
    .map(({ pages, ...row }) => row);
  const page = rows.slice((pageNum - 1) * PAGE_SIZE, pageNum * PAGE_SIZE);
  return {
    announcements: page.length > 0 ? page : null,
    totalAnnouncement: rows.length,
    hasMore: rows.length > pageNum * PAGE_SIZE,
  };
}

const shanghaiRow = (code, name, english, listed) => ({
  A_STOCK_CODE: code,
  SEC_NAME_CN: `XD${name.slice(0, 3)}`,
  COMPANY_ABBR: name,
  COMPANY_ABBR_EN: "-",
  FULL_NAME: `${name}股份有限公司`,
  FULL_NAME_IN_ENGLISH: english,
  LIST_DATE: listed,
  CSRC_CODE_DESC: "交通运输、仓储和邮政业",
  AREA_NAME_DESC: "广西壮族自治区",
});
const SHANGHAI = {
  1: [shanghaiRow("609999", "虚构港口", "Imaginary Port Co., Ltd.", "20010827")],
  8: [shanghaiRow("689999", "虚构芯片", "-", "2020-07-22")],
};
const SHENZHEN = [
  ["板块", "公司全称", "英文名称", "A股代码", "A股简称", "A股上市日期", "地      区", "省    份", "所属行业"],
  [
    "主板",
    "虚构企业股份有限公司",
    "Imaginary Works Co., Ltd.",
    9998,
    "虚  构Ａ",
    "1991-01-29",
    "华南",
    "广东",
    "K 房地产",
  ],
];
const BEIJING = [
  [{ xxzqdm: "920997", xxzqjc: "虚构北交", fxssrq: "20211115", xxhyzl: "专用设备制造业", xxssdq: "北京市" }],
  [{ xxzqdm: "920998", xxzqjc: "虚构次页", fxssrq: "20221230" }],
];

/** cninfo, and the three mainland exchanges' lists. */
export function cninfoStandIn() {
  const issuers = fictionalIssuers();
  function answer({ path, method, headers, query }) {
    switch (`${method} ${path}`) {
      case "GET www.cninfo.com.cn/new/data/szse_stock.json":
        return {
          stockList: Object.entries(issuers).flatMap(([orgId, { stocks }]) =>
            Object.entries(stocks).map(([code, zwjc]) => ({ orgId, category: "A股", code, pinyin: "xg", zwjc })),
          ),
        };
      case "POST www.cninfo.com.cn/new/hisAnnouncement/query":
        return search(issuers, query);
      case "GET query.sse.com.cn/sseQuery/commonQuery.do":
        return headers.referer?.startsWith("https://www.sse.com.cn/") ? { result: SHANGHAI[query.STOCK_TYPE] } : 403;
      case "GET www.szse.cn/api/report/ShowReport":
        return workbook(SHENZHEN);
      case "POST www.bse.cn/nqxxController/nqxxCnzq.do":
        if (!headers.cookie?.includes("C3VK=given")) {
          return (response) =>
            response.writeHead(307, { location: response.req.url, "set-cookie": "C3VK=given; Path=/" }).end();
        }
        return `null(${JSON.stringify([{ totalPages: BEIJING.length, content: BEIJING[query.page] }])})`;
    }
    const file = Object.entries(issuers)
      .flatMap((entry) => announcementsOf(...entry))
      .find(({ adjunctUrl }) => path === `static.cninfo.com.cn/${adjunctUrl}`);
    return file && (headers["x-requested-with"] ? 404 : textPdf(file.pages));
  }
  return { issuers, answer };
}
