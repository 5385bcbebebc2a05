import { filingHtml } from "../../../support/documents.ts";

export const BLOCK_PAGE =
  "<html><title>SEC.gov | Your Request Originates from an Undeclared Automated Tool</title></html>";

/** `label` is the issuer's own, such as "2024 FY"; a filing without one has no XBRL. Exhibits are `[type, name]`. */
const filing = (form, reportDate, filingDate, label = "", more = {}) => ({
  form,
  reportDate,
  filingDate,
  label,
  exhibits: [],
  ...more,
});

const issuer = (tickers, fiscalYearEnd, ...pages) => ({ tickers, fiscalYearEnd, pages });

/** Each issuer's first page of filings is `recent`, and the others are its older pages. */
const fictionalIssuers = () => ({
  9900001: issuer(
    ["KITE-A", "KITE-B", "KITE-WT"],
    "1231",
    [
      filing("4", "2025-05-05", "2025-05-06"),
      filing("10-Q", "2025-03-31", "2025-05-01", "2025 Q1"),
      filing("10-K/A", "2024-12-31", "2025-04-28", "2024 FY"),
      filing("10-K", "2024-12-31", "2025-02-20", "2024 FY", {
        exhibits: [
          ["EX-10.13", "contract.htm"],
          ["EX-13", "shareholders.htm"],
          ["EX-99.1", "release.htm"],
        ],
      }),
    ],
    [
      filing("8-K", "2024-07-25", "2024-07-25", "", {
        items: "2.02,9.01",
        exhibits: [
          ["EX-99.1", "release.htm"],
          ["EX-101.SCH", "schema.htm"],
        ],
      }),
      filing("8-K", "", "2024-06-01", "", { items: "5.02" }),
      filing("DEF 14A", "", "2024-04-01"),
      filing("10-K", "2023-12-31", "2024-02-20", "2023 FY"),
    ],
    [filing("10-K", "2015-12-31", "2016-02-20")],
  ),
  9900002: issuer(["MARTZ"], "0131", [
    filing("10-Q", "2025-07-27", "2025-08-27", "2026 Q2"),
    filing("10-K", "2025-01-31", "2025-03-14", "2025 FY"),
  ]),
  9900003: issuer(["DEPOZ"], "0201", [filing("10-K", "2025-02-02", "2025-03-21", "2024 FY")]),
  9900004: issuer(["PIZAZ"], "0103", [filing("10-K", "2021-01-03", "2021-02-25")]),
  9900005: issuer(["FARZ"], "0331", [
    filing("6-K", "2025-06-30", "2025-08-01", "", { exhibits: [["EX-99.1", "notice.htm"]] }),
    filing("20-F", "2025-03-31", "2025-06-26"),
  ]),
  9900006: issuer(["MAPLZ"], "1231", [
    filing("40-F", "2024-12-31", "2025-03-01", "2024 FY", {
      lacksHeaders: true,
      exhibits: [
        ["EX-99.1", "mapl-ex991.htm"],
        ["EX-99.2", "mapl-ex992.htm"],
        ["EX-97", "mapl-ex97.htm"],
      ],
    }),
  ]),
  9900007: issuer(["MUTEZ"], "0201", [filing("10-K", "2015-01-31", "2015-03-20")]),
  // A new holding company has the ticker, and the company's past stays under its former number.
  9900009: issuer(["OILZ"], "1231", [filing("10-Q", "2025-06-30", "2025-08-01", "2025 Q2")]),
  9900010: issuer([], "1231", [filing("10-K", "2024-12-31", "2025-02-19", "2024 FY")]),
  9900008: issuer(["FUNDZ"], null, [filing("N-CSR", "2024-12-31", "2025-03-01")]),
});

const accessionOf = (cik, { filingDate }) =>
  `000${cik}-${filingDate.slice(2, 4)}-00${filingDate.slice(5).replace("-", "")}`;

const columns = (cik, filings) => ({
  accessionNumber: filings.map((each) => accessionOf(cik, each)),
  filingDate: filings.map((each) => each.filingDate),
  reportDate: filings.map((each) => each.reportDate),
  form: filings.map((each) => each.form),
  items: filings.map((each) => each.items ?? ""),
  isInlineXBRL: filings.map((each) => Number(each.label !== "")),
  primaryDocument: filings.map((each) => (each.form === "4" ? "xslF345X03/form4.xml" : "report.htm")),
});

function submissions(cik, { tickers, fiscalYearEnd, pages: [recent, ...older] }) {
  const files = older.map((page, index) => ({
    name: `CIK000${cik}-submissions-00${index + 1}.json`,
    filingCount: page.length,
    filingFrom: page.at(-1).filingDate,
    filingTo: page[0].filingDate,
  }));
  const brand = tickers[0]?.slice(0, 4) ?? "OLDOIL";
  const formerNames = [{ name: `ERSTWHILE ${brand} CORP /DE/` }];
  const profile = {
    name: `Fictional ${brand} Inc.`,
    sicDescription: "Toys & Sporting Goods",
    addresses: { business: { stateOrCountryDescription: "OR" } },
  };
  return { ...profile, cik, tickers, fiscalYearEnd, formerNames, filings: { recent: columns(cik, recent), files } };
}

function archived(cik, { form, reportDate, label, exhibits, lacksHeaders, ...rest }, name) {
  const files = [[form, "report.htm"], ...exhibits];
  if (name === "index.json") return { directory: { item: files.map(([, name]) => ({ name })) } };
  if (name === `${accessionOf(cik, rest)}-index-headers.html` && !lacksHeaders) {
    const entry = ([type, name], at) => `&lt;TYPE&gt;${type}\n&lt;SEQUENCE&gt;${at + 1}\n&lt;FILENAME&gt;${name}\n`;
    return `<html><pre>${files.map(entry).join("")}</pre></html>`;
  }
  const type = files.find((file) => file[1] === name)?.[0];
  if (type !== form) return type && `<html><p>Text of exhibit ${type}</p></html>`;
  const [year, period] = label.split(" ");
  return filingHtml({
    form,
    ended: new Date(reportDate || rest.filingDate).toLocaleDateString("en-US", { dateStyle: "long", timeZone: "UTC" }),
    body: `Text of the ${form} for ${reportDate}`,
    tags: label ? { DocumentType: form, DocumentFiscalYearFocus: year, DocumentFiscalPeriodFocus: period } : {},
  });
}

export function edgarStandIn() {
  const issuers = fictionalIssuers();
  function answer({ path, headers }) {
    if (!/^\w+\.sec\.gov\//.test(path)) return undefined;
    if (!/ \S+@\S+/.test(headers["user-agent"]) || /Mozilla/.test(headers["user-agent"])) return 403;
    if (path === "www.sec.gov/files/company_tickers_exchange.json") {
      const data = Object.entries(issuers).flatMap(([cik, { tickers }]) =>
        tickers.map((ticker) => [Number(cik), `Fictional ${tickers[0].slice(0, 4)} Inc.`, ticker, null]),
      );
      return { fields: ["cik", "name", "ticker", "exchange"], data };
    }
    const [, filer, page] =
      /^data\.sec\.gov\/submissions\/CIK000(\d{7})(?:-submissions-(\d+))?\.json$/.exec(path) ?? [];
    if (filer) return page ? columns(filer, issuers[filer].pages[Number(page)]) : submissions(filer, issuers[filer]);
    const [, cik, folder, name] = /^www\.sec\.gov\/Archives\/edgar\/data\/(\d{7})\/(\d{18})\/(.+)$/.exec(path) ?? [];
    const found = issuers[cik]?.pages.flat().find((each) => accessionOf(cik, each).replaceAll("-", "") === folder);
    return found && archived(cik, found, name);
  }
  return { issuers, answer };
}
