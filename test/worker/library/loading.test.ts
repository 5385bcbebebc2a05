import { env } from "cloudflare:workers";
import { beforeAll, describe, expect, it } from "vitest";
import { buildIndex } from "../../../src/search/index/build-index.ts";
import { libraryClient, loadReport, makeReport } from "../../support/library.ts";
import { call, failure } from "../../support/worker.ts";

const library = libraryClient();
const search = async (args, settings) => (await call("financialKeywordSearch", args, { settings }))[0];
const count = (database, table) => database.prepare(`SELECT count(*) AS n FROM ${table}`).first("n");

async function beginUpload(report) {
  const { header, analysis, pages } = report;
  const { id } = await library.request("POST", "uploads", { header, analysis, pageCount: pages.length });
  return { path: `uploads/${id}`, index: buildIndex(report) };
}

describe("loading", () => {
  it("gives back a report as it was loaded", async () => {
    const report = makeReport("US ZZAA 2024a4", ["Revenue\t1,577\t1,400", "", '营业收入 "quoted" \\ 😀']);
    report.pages[0] = {
      ...report.pages[0],
      layout: [[10, 9, 0, 40, 60, 80, 90, 110]],
      facts: [{ name: "a:B", value: 1577 }],
    };
    await library.putDocument(report);
    expect(await library.getReport(report.header)).toEqual(report);
  });

  it("leaves no match and no row of a replaced or removed report", async () => {
    const before = await count(env.DB, "pages");
    await loadReport("US ZZAB 2019a4", ["marmalade", "marmalade again"]);
    const { header } = await loadReport("US ZZAB 2019a4", ["chutney"]);
    for (const scope of [{ stockCode: "ZZAB" }, { reportType: "2019a4" }]) {
      expect(await search({ keywords: ["marmalade"], ...scope })).toMatch(/^Found 0 /);
      expect(await search({ keywords: ["chutney"], ...scope })).toMatch(/^Found 1 /);
    }
    await library.removeReport(header);
    expect(await count(env.DB, "pages")).toBe(before);
    expect(await count(env.DB, "page_index('marmalade OR chutney')")).toBe(0);
    await expect(library.removeReport(header)).rejects.toThrow("is not in the library");
  });

  it("serves the earlier copy until a new one is whole, and stores a repeated part once", async () => {
    await loadReport("US ZZAC 2018a4", ["earlier"]);
    const { path, index } = await beginUpload(makeReport("US ZZAC 2018a4", ["later", "later still"]));
    await library.request("PUT", path, { pages: index.pages.slice(0, 1), buckets: index.buckets });
    await expect(library.request("POST", `${path}/commit`)).rejects.toThrow("has 1 of 2 pages");
    expect(await search({ keywords: ["earlier", "later"], reportType: "2018a4" })).toMatch(
      /^Found 1 [\s\S]*Content: earlier$/,
    );

    await library.request("PUT", path, { pages: index.pages });
    await library.request("POST", `${path}/commit`);
    await library.request("POST", `${path}/commit`);
    expect(await search({ keywords: ["earlier", "later"], reportType: "2018a4" })).toMatch(/^Found 2 /);
  });

  it("deletes an abandoned upload at a later load", async () => {
    const { path, index } = await beginUpload(makeReport("US ZZAD 2018a4", ["abandoned"]));
    await library.request("PUT", path, index);
    await env.DB.prepare("UPDATE documents SET started_at = 0 WHERE state = 'loading'").run();
    await loadReport("US ZZAE 2017a4", ["other"]);
    expect(await count(env.DB, "page_index('abandon')")).toBe(0);
    await expect(library.request("POST", `${path}/commit`)).rejects.toThrow("has expired");
  });

  it("lets a summary stand for the full report only by force, even when the two race", async () => {
    const header = { kind: "summary", edition: "partial", sourceHash: "summary" };
    const { path, index } = await beginUpload(makeReport("HK 99901 2024a4", ["summary"], { header }));
    await library.request("PUT", path, index);
    const full = await loadReport("HK 99901 2024a4", ["full"]);
    expect(await library.request("POST", `${path}/commit`)).toMatchObject({ isBest: false });
    await loadReport("HK 99901 2024a4", ["summary"], { header });
    expect((await library.getReport(full.header)).pages[0].text).toBe("full");
    await loadReport("HK 99901 2024a4", ["summary"], { header, force: true });
    expect((await library.getReport(full.header)).pages[0].text).toBe("summary");
  });

  it("names the field of a bad upload", async () => {
    await expect(loadReport("US ZZAF 2024q4", ["x"])).rejects.toThrow("Field 'header.reportType'");
  });

  it("merges company records field by field, and keeps every name of two that arrive at once", async () => {
    const key = { market: "CN-A", stockCode: "999801" };
    const named = (name, kind) => [{ ...key, names: [{ name, kind }] }];
    await library.putCompanies([{ ...key, names: [], listingDate: "2001-02-03" }]);
    await Promise.all([
      library.putCompanies(named("幻海渔业", "short")),
      library.putCompanies(named("Dream Sea Co., Ltd.", "legal")),
    ]);
    expect(await library.putCompanies(named("幻海渔业", "short"))).toBe(0);
    const stored = (await library.listCompanies()).find(({ stockCode }) => stockCode === "999801");
    expect(stored.listingDate).toBe("2001-02-03");
    expect(stored.names.map(({ name }) => name).sort()).toEqual(["Dream Sea Co., Ltd.", "幻海渔业"]);
  });
});

describe("several databases", () => {
  const three = { DB: env.SPARE_DB_A, DB_2: env.SPARE_DB_B, DB_3: env.SPARE_DB_C };
  const codes = ["ZYA", "ZYB", "ZYC", "ZYD", "ZYE", "ZYF"];
  const pagesOf = (at) =>
    Array.from(
      { length: 30 },
      (_, page) =>
        `${"Kelp harvest. ".repeat((at * page) % 4)}Revenue\t1,${100 + page}\n${`filler${page} `.repeat(200)}`,
    );

  beforeAll(async () => {
    for (const [at, code] of codes.entries()) await loadReport(`US ${code} 2015a4`, pagesOf(at));
    for (const [at, code] of [...codes.entries()].reverse())
      await loadReport(`US ${code} 2015a4`, pagesOf(at), { settings: three });
  });

  it("spreads reports over them and answers as one does", async () => {
    const listed = await libraryClient(three).listReports();
    expect(new Set(listed.map(({ database }) => database))).toEqual(new Set(["DB", "DB_2", "DB_3"]));
    for (const scope of [...codes.map((stockCode) => ({ stockCode })), { reportType: "2015a4", size: 50 }]) {
      const args = { keywords: ["kelp harvest", "sales"], ...scope };
      expect(await search(args, three)).toBe(await search(args));
    }
  });

  it("reads only the catalogue and the holder for a scoped call", async () => {
    const { stockCode } = (await libraryClient(three).listReports()).find(({ database }) => database === "DB_2");
    const settings = { ...three, DB_3: { prepare: () => expect.unreachable("DB_3 was touched") } };
    expect(await search({ keywords: ["revenue"], stockCode }, settings)).toMatch(/^Found 5 /);
    const [page] = await call(
      "getFinancialReportPages",
      { stockCode, reportType: "2015a4", startPage: 2 },
      { settings },
    );
    expect(page).toContain("Revenue\t1,101");
    const unbound = await failure(
      "financialKeywordSearch",
      { keywords: ["revenue"], stockCode },
      { settings: { DB: three.DB } },
    );
    expect(unbound.suggestion).toContain("restore the D1 binding DB_2");
  });

  it("says what to add when all are full", async () => {
    const refusal = await loadReport("US ZYG 2015a4", ["x"], {
      settings: { ...three, DATABASE_CAPACITY_MB: "0.01" },
    }).catch((error) => error);
    expect(refusal.faults[0].suggestion).toContain("DB_4");
  });
});
