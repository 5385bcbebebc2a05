import { beforeAll, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { scratchFiles } from "../../support/pdf.ts";
import { useLibrary } from "../ingest/harness.ts";
import { CONTACT } from "./stand-in/server.ts";

const library = useLibrary();
const save = scratchFiles();
const DOCUMENTS = /Archives|finalpage|listconews/;

describe("one command for a company of each market", () => {
  const COMMAND = ["--fetch", "US:kite.a", "CN-A:609999", "HK:9998", "--years", "2"];
  let first: Awaited<ReturnType<typeof library.ingest>>;
  let firstRequests: { path: string; headers: object }[];
  beforeAll(async () => {
    await library.empty();
    library.sources.reset();
    first = await library.ingest(...COMMAND);
    firstRequests = [...library.sources.requests];
  });

  it("loads two annual reports each, and the interim reports since", async () => {
    expect(first.all).toMatch(/9 reports loaded, 19 pages, 0 failed\.$/);
    expect(first.exitCode).toBe(0);
    expect(await library.names()).toEqual([
      ...["CN-A:609999 2023a4", "CN-A:609999 2024a4", "CN-A:609999 2025h2"],
      ...["HK:09998 2023a4", "HK:09998 2024a4", "HK:09998 2025h2"],
      ...["US:KITE-A 2023a4", "US:KITE-A 2024a4", "US:KITE-A 2025q1"],
    ]);
  });

  it("keeps each report's source, period end and day of publication", async () => {
    const { origin } = library.sources;
    expect((await library.headers()).filter(({ reportType }) => reportType === "2024a4")).toMatchObject(
      [
        ["static.cninfo.com.cn/finalpage/2025-03-28/6099996.PDF", "2025-03-28"],
        ["www1.hkexnews.hk/listedco/listconews/sehk/2025/70013.pdf", "2025-04-08"],
        ["www.sec.gov/Archives/edgar/data/9900001/000990000125000220/report.htm", "2025-02-20"],
      ].map(([path, publishedOn]) => ({ sourceUrl: `${origin}/${path}`, publishedOn, periodEnd: "2024-12-31" })),
    );
  });

  it.each([
    ["a notice or summary", "CN-A:609999 2025h2", /2025年半年度报告\n/],
    ["an English edition", "CN-A:609999 2024a4", /虚构港口2024年年度报告\n/],
    ["the text before its correction, or a withdrawn one", "CN-A:609999 2023a4", /发布于2024-05-11/],
    ["a supplement or an ESG report", "HK:09998 2024a4", /published on 2025-04-08/],
    ["the index of its sections", "HK:09998 2023a4", /ANNUAL REPORT 2023.*published on 2024-04-08/s],
    ["an amendment, or a 10-K without exhibit 13", "US:KITE-A 2024a4", /^Found 3 .*the 10-K for.*exhibit EX-13/s],
  ])("takes the full report and not %s", async (_, name, text) => {
    expect(await library.text(name)).toMatch(text);
  });

  it("gives the SEC the user's contact, and nobody else", () => {
    const named = firstRequests.filter(({ headers }) => headers["user-agent"] === CONTACT);
    expect(named).toEqual(firstRequests.filter(({ path }) => path.includes("sec.gov")));
  });

  it("reads the SEC's older pages only as far back as it must", () => {
    expect(firstRequests.flatMap(({ path }) => /-submissions-(.*)/.exec(path)?.[1] ?? [])).toEqual(["001.json"]);
  });

  it("names each source's terms at first use", () => {
    expect(first.stdout).toMatch(/sec\.gov\/.*cninfo\.com\.cn.*scripted access.*Terms-of-Use/s);
  });

  it("makes the companies known by their names, former ones included", async () => {
    expect(await library.company("HK", "虚构渡轮")).toMatchObject({ stockCode: "09998" });
    expect(await library.company("CN-A", "虚构港口")).toMatchObject({ stockCode: "609999" });
    expect(await library.company("US", "Erstwhile")).toMatchObject({ stockName: "Fictional KITE" });
  });

  it("downloads nothing on a second run", async () => {
    library.sources.reset();
    const before = await library.headers();
    const second = await library.ingest(...COMMAND);
    expect(second.all).toMatch(/^Finished in .*: 9 reports unchanged, 0 failed\.$/);
    expect(library.sources.asked(DOCUMENTS)).toEqual([]);
    expect(await library.headers()).toEqual(before);
  });
});

describe("a watchlist of awkward issuers", () => {
  let result: Awaited<ReturnType<typeof library.ingest>>;
  beforeAll(async () => {
    await library.empty();
    library.sources.reset();
    const lines = [
      "# Retail\nUS:MARTZ US:DEPOZ US:PIZAZ US:MUTEZ",
      "US:FARZ, US:MAPLZ # foreign\nUS:KITE\nUS:FUNDZ\nMars:1",
      "009998.SZ\nCN-A:920997\nCN-A:9996\nCN-A:609990",
      "9997.HK\nHK:09995\nHK:8996\nHK:09990",
    ];
    result = await library.ingest("--watchlist", save("watchlist.txt", lines.join("\n")), "--years", "2");
  });

  it("files each year under the issuer's own label", async () => {
    expect(await library.names(/MARTZ|DEPOZ|PIZAZ|09997/)).toEqual([
      ...["HK:09997 2025a4", "HK:09997 2026h2"],
      ...["US:DEPOZ 2024a4", "US:MARTZ 2025a4", "US:MARTZ 2026h2", "US:PIZAZ 2020a4"],
    ]);
  });

  it("loads a 20-F, and a 40-F with the exhibits that it is a cover for", async () => {
    expect(await library.names(/FARZ|MAPLZ/)).toEqual(["US:FARZ 2025a4", "US:MAPLZ 2024a4"]);
    expect((await library.text("US:MAPLZ 2024a4")).match(/EX-[\d.]+/g)).toEqual(["EX-99.1", "EX-99.2"]);
  });

  it("pages through cninfo until it is past the years asked for, and places a title with no year", async () => {
    const queries = library.sources.asked(/hisAnnouncement/).filter(({ query }) => query.stock.startsWith("009998"));
    expect(queries.map(({ query }) => query.pageNum)).toEqual(["1", "2"]);
    expect(await library.names(/009998/)).toEqual(["CN-A:009998 2023a4", "CN-A:009998 2024a4"]);
  });

  it("finds a Beijing company, a delisted Hong Kong one, and GEM's quarterly reports", async () => {
    expect(await library.names(/920997|09995|08996/)).toEqual([
      ...["CN-A:920997 2024a4", "HK:08996 2023q3", "HK:08996 2024q1", "HK:09995 2011a4"],
    ]);
  });

  it("names each entry that it cannot load, with the cause", () => {
    const causes = [
      /Line 6 of .*'Mars' is not a market/,
      /US:MUTEZ .*Neither the source nor the document says which fiscal year.*--report-type/,
      /US:KITE: .*Name a share class: KITE-A, KITE-B\.$/m,
      /US:FUNDZ: The source lists no periodic report/,
      /CN-A:009996: The source lists no periodic report/,
      /CN-A:609990: cninfo lists no stock 609990/,
      /HK:09990: HKEXnews lists no stock 09990/,
    ];
    for (const cause of causes) expect(result.stderr).toMatch(cause);
    expect(result.stdout).toContain(`${causes.length} failed`);
    expect(result.exitCode).toBe(1);
  });
});

describe("on an empty library", () => {
  beforeEach(async () => {
    await library.empty();
    library.sources.reset();
  });

  it("--dry-run lists the reports, and neither downloads nor writes", async () => {
    const companies = await library.server.library.listCompanies();
    const { stdout } = await library.ingest(
      "--fetch",
      "US:KITE-A",
      "--annual-only",
      "--fetch-companies",
      "HK",
      "--dry-run",
    );
    expect(stdout.match(/(?<=would load )\S+ \w+/g)).toEqual(["US:KITE-A 2024a4", "US:KITE-A 2023a4"]);
    expect(stdout).toContain("Dry run, nothing written: 2 reports to load, 0 failed.");
    expect(library.sources.asked(DOCUMENTS)).toEqual([]);
    expect(await library.names()).toEqual([]);
    expect(await library.server.library.listCompanies()).toEqual(companies);
  });

  it("downloads only what has appeared since, and shares it between share classes", async () => {
    await library.ingest("--fetch", "US:KITE-A", "CN-A:609999", "--years", "2");
    library.sources.reset();
    onTestFinished(() => library.sources.cn.jjxt0009999.announcements.splice(0, 2));
    library.sources.cn.jjxt0009999.announcements.unshift(
      ["2025-10-30", "2025年第三季度报告"],
      ["2025-10-09", "2024年年度报告（修订版）"],
    );
    const { all } = await library.ingest("--fetch", "CN-A:909999,US:KITE-B", "--years", "2");
    expect(all).toContain("1 report loaded, 1 report replaced, 5 reports unchanged");
    expect(library.sources.asked(DOCUMENTS)).toHaveLength(2);
    expect(await library.names(/909999|KITE-B/)).toEqual([]);
    expect(await library.text("CN-A:909999 2024a4")).toContain("发布于2025-10-09");
    expect(await library.text("US:KITE-B 2024a4")).toContain("exhibit EX-13");
  });

  it("--kinds loads those too, between two dates, and a second run downloads nothing", async () => {
    const kinds = ["--kinds", "summary,earnings_release", "current_report", "announcement"];
    const dates = ["--published-from", "2024-07-01", "--published-to", "2025-03-31"];
    const command = ["--fetch", "US:KITE-A", "CN-A:609999", "HK:9998", ...kinds, ...dates];
    expect((await library.ingest(...command)).exitCode).toBe(0);
    const documents = await library.server.library.listDocuments();
    expect(
      documents
        .map((each) => `${each.stockCode} ${each.publishedOn} ${each.kind} ${each.reportType ?? ""}`.trim())
        .sort(),
    ).toEqual([
      "09998 2025-03-19 earnings_release 2024a4",
      "609999 2025-02-25 earnings_release 2024a4",
      "609999 2025-03-28 periodic_report 2024a4",
      "609999 2025-03-28 summary 2024a4",
      "KITE-A 2024-07-25 current_report",
      "KITE-A 2024-07-25 earnings_release",
      "KITE-A 2025-02-20 periodic_report 2024a4",
    ]);
    library.sources.reset();
    expect((await library.ingest(...command)).stdout).toContain("7 reports unchanged");
    expect(library.sources.asked(DOCUMENTS)).toEqual([]);
  });

  it("fails for a ticker whose new CIK has no annual report, and takes the former CIK", async () => {
    const { stderr, exitCode } = await library.ingest("--fetch", "US:OILZ", "US:9900010");
    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/^FAILED US:OILZ: .*none of the 3 .*US:CIK\d+\.$/)]);
    expect(await library.names()).toEqual(["US:CIK9900010 2024a4", "US:OILZ 2025h2"]);
  });

  it("--limit takes the newest, and says how many are left", async () => {
    expect((await library.ingest("--fetch", "US:KITE-A", "--limit", "1")).stdout).toContain("2 left by --limit");
    expect(await library.names()).toEqual(["US:KITE-A 2025q1"]);
  });

  it("sends the SEC nothing without a contact, and goes on with the other markets", async () => {
    const { stderr, exitCode } = await library.run(["ingest", "--fetch", "US:FARZ", "CN-A:920997"], {
      SEC_CONTACT: "",
    });
    expect(stderr).toMatch(/US:FARZ: The SEC serves only clients that give a name and an e-mail.*--sec-contact/);
    expect(exitCode).toBe(1);
    expect(library.sources.asked(/sec\.gov/)).toEqual([]);
    expect(await library.names()).toEqual(["CN-A:920997 2024a4"]);
  });

  it("--sec-contact wins over the environment", async () => {
    await library.ingest("--fetch", "US:FARZ", "--dry-run", "--sec-contact", "Other Desk other@example.com");
    const agents = library.sources.requests.map(({ headers }) => headers["user-agent"]);
    expect([...new Set(agents)]).toEqual(["Other Desk other@example.com"]);
  });

  it("--fetch-companies merges every list, and a second run changes nothing", async () => {
    expect((await library.ingest("--fetch-companies")).exitCode).toBe(0);
    const found = async (market, query) => Object.values(await library.company(market, query)).join();
    expect(await found("CN-A", "Imaginary Port")).toBe("609999,Imaginary Port,CN-A,2001-08-27");
    expect(await found("CN-A", "689999")).toBe("689999,虚构芯片,CN-A,2020-07-22");
    expect(await found("CN-A", "虚构A")).toBe("009998,虚构A,CN-A,1991-01-29");
    expect(await found("CN-A", "虚构次页")).toBe("920998,虚构次页,CN-A,2022-12-30");
    expect(await found("HK", "三月兔")).toBe("09997,三月兔,HK,");
    expect(await found("US", "FUNDZ")).toBe("FUNDZ,Fictional FUND,US,");
    const codes = (await library.server.library.listCompanies()).map(({ stockCode }) => stockCode);
    expect(codes.filter((code) => /KITE|19999/.test(code))).toEqual(["KITE-A", "KITE-B"]);
    expect((await library.ingest("--fetch-companies")).stdout).toContain("0 companies new or changed, 0 failed");
  });
});
