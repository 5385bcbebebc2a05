import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { exportLibrary } from "../../../scripts/archive/export.ts";
import { checkExport, importLibrary } from "../../../scripts/archive/import.ts";
import { LibraryClient } from "../../../scripts/library/client.ts";
import { selectReports } from "../../../scripts/library/selection.ts";
import { runFolio } from "../../support/command.ts";
import { startTestServer } from "../../support/server.ts";
import { fictionalReport, scratchFolder } from "./fixtures.ts";

const REPORTS = [
  fictionalReport("CN-A:009901 2024a4", ["虚构风筝 营业收入\t1,200", "", "合并资产负债表"]),
  fictionalReport("HK:09901 2024a4", ['Kite revenue\u2028rose\r\n\u2029 "quoted" 😀']),
  fictionalReport("US:KITEZ 2023a4", ["Kite revenue\t90", "String and paper"]),
  fictionalReport("US:KITEZ 2024a4", ["Kite revenue\t120"]),
];
const folder = scratchFolder();
const file = join(folder, "library.jsonl.gz");
let source: Awaited<ReturnType<typeof startTestServer>>;
let target: typeof source;
let chart: { link: string; data_id: string };

beforeAll(async () => {
  [source, target] = await Promise.all([startTestServer(), startTestServer({ vars: { INGEST_TOKEN: "loader" } })]);
  const names = [{ name: "Fictional Kites Inc.", kind: "legal" }];
  await source.library.putCompanies([{ market: "US", stockCode: "KITEZ", names, listingDate: "2001-02-03" }]);
  for (const report of REPORTS) await source.library.putDocument(report);
  const [link, details] = await source.call("createBarChart", { categories: ["Kites"], series_data: [[120]] });
  chart = { link, ...JSON.parse(details) };
  await exportLibrary(source.library, file, { charts: true });
});
beforeEach(async () => {
  for (const report of await target.library.listReports()) await target.library.removeReport(report);
});
afterAll(() => Promise.all([source?.stop(), target?.stop()]));

describe("a bad export", () => {
  const lines = () =>
    String(gunzipSync(readFileSync(file)))
      .trimEnd()
      .split("\n");
  const edited = (edit) => gzipSync(edit(lines()).join("\n"));
  const check = (bytes) => {
    writeFileSync(join(folder, "bad"), bytes);
    return checkExport(join(folder, "bad"));
  };

  it.each([
    ["of a newer format", () => edited((all) => all.with(0, all[0].replace(":2", ":3"))), /export format 3/],
    ["without its end", () => edited((all) => all.slice(0, -1)), /cut off/],
    ["without a page", () => edited((all) => all.filter((line) => !line.includes("String and"))), /number of pages/],
    ["without a company", () => edited((all) => all.toSpliced(1, 1)), /records are missing/],
    ["with a bad field", () => edited((all) => all.map((line) => line.replace("2023a4", "x"))), /header\.reportType/],
    ["joined to another", () => edited((all) => [...all, ...all.slice(1)]), /after its end/],
    ["that is some other file", () => "market,stockCode", /not a Folio export/],
    ["that is some other archive", () => gzipSync("{}"), /not a Folio export/],
  ])("%s is refused", async (_, bytes, message) => {
    await expect(check(bytes())).rejects.toThrow(message);
  });

  it("is refused wherever it is cut", async () => {
    const bytes = readFileSync(file);
    const refused = (length) => expect(check(bytes.subarray(0, length))).rejects.toThrow(/cut off/);
    const lengths = fc.oneof(fc.nat(bytes.length - 1), fc.integer({ min: bytes.length - 12, max: bytes.length - 1 }));
    await fc.assert(
      fc.asyncProperty(lengths, async (length) => void (await refused(length))),
      { seed: 3, numRuns: 30 },
    );
  });

  it("changes nothing", async () => {
    writeFileSync(join(folder, "cut"), readFileSync(file).subarray(0, -4));
    const companies = await target.library.listCompanies();
    const run = await runFolio(["import", join(folder, "cut"), "--url", target.origin], {
      env: { INGEST_TOKEN: "loader" },
    });
    expect([run.exitCode, run.stderr]).toEqual([1, expect.stringContaining("cut off")]);
    expect(await target.library.listCompanies()).toEqual(companies);
    expect(await target.library.listReports()).toEqual([]);
  });
});

describe("export and import", () => {
  it("move the reports, the companies and the charts", async () => {
    const backups = join(folder, "backups/");
    expect((await runFolio(["export", backups, "--charts", "--data", source.dataDir])).stdout).toMatch(
      /reports: 4, pages: 7/,
    );
    const run = await runFolio(["import", backups, "--url", `${target.origin}/mcp`], {
      env: { INGEST_TOKEN: "loader" },
    });
    expect([run.exitCode, run.stderr]).toEqual([0, ""]);

    for (const report of REPORTS) expect(await target.library.getReport(report.header)).toEqual(report);
    expect(await target.library.listCompanies()).toEqual(await source.library.listCompanies());
    const search = ["financialKeywordSearch", { keywords: ["revenue"], reportType: "2024a4" }];
    const found = async (server) => (await server.call(...search)).map((text) => text.replaceAll(server.origin, ""));
    expect(await found(target)).toEqual(await found(source));
    const moved = await fetch(chart.link.replace(source.origin, target.origin));
    expect([moved.status, await moved.text()]).toEqual([200, expect.stringContaining("Kites")]);
    expect((await target.call("createPieChart", { data_id: chart.data_id }))[0]).toMatch(/\.html$/);
  });

  it("replace another document only when forced", async () => {
    const other = fictionalReport("US:KITEZ 2024a4", ["A later correction"], "another document");
    await target.library.putDocument(other);
    await expect(importLibrary(target.library, await checkExport(file))).rejects.toThrow(/US:KITEZ 2024a4/);
    expect(await target.library.getReport(other.header)).toEqual(other);
    await importLibrary(target.library, await checkExport(file), true);
    expect(await target.library.getReport(other.header)).toEqual(REPORTS[3]);
  });

  it("give a whole backup when a report is removed during the export", async () => {
    await importLibrary(target.library, await checkExport(file));
    const removed = [];
    // One report goes between the listing and its turn, and one between its header and its pages.
    const removing = new LibraryClient(target.origin, "loader", async (url, init) => {
      if (removed.length === 0 && url.includes("/pages/")) {
        const copy = Number(/uploads\/(\d+)/.exec(url)[1]);
        const documents = await target.library.listDocuments();
        removed.push(
          documents.find((each) => each.copy === copy),
          documents.findLast((each) => each.copy !== copy),
        );
        for (const { id } of removed) await target.library.removeDocument(id);
      }
      return fetch(url, init);
    });
    const backup = join(folder, "raced.gz");
    expect((await exportLibrary(removing, backup)).reports).toBe(2);
    await checkExport(backup);
  });

  it("never overwrite a file unasked, nor leave one from a failed run", async () => {
    expect((await runFolio(["export", file, "--data", source.dataDir])).stderr).toMatch(/exists.*--force/);
    const refused = await runFolio(["export", join(folder, "refused/out.gz"), "--url", target.origin]);
    expect([refused.exitCode, refused.stderr]).toEqual([1, expect.stringContaining("INGEST_TOKEN")]);
    expect(readdirSync(join(folder, "refused"))).toEqual([]);
  });
});

describe("list and remove", () => {
  it("list shows the chosen reports", async () => {
    const { stdout } = await runFolio(["list", "kitez", "hk", "--data", source.dataDir]);
    expect(stdout).toMatch(/US:KITEZ +2023a4 +2 +full +DB +Fictional Kites/);
    expect(stdout).toContain("Reports: 3, pages: 4.");
  });

  it.each([
    ["9901", [], /could be CN-A:009901 or HK:09901/],
    ["US:NONE", [], /No report of/],
    ["US", [], /is a market/],
    ["US:KITEZ", ["2024", "2020"], /no report '2020'/],
  ])("remove refuses %s %j", (company, types, message) => {
    const loaded = REPORTS.map(({ header }) => header);
    expect(() => selectReports(loaded, company, types)).toThrow(message);
  });

  it("remove takes only what it is told to", async () => {
    onTestFinished(() => source.library.putDocument(REPORTS[2]));
    const remove = (...args) => runFolio(["remove", "us:kitez", ...args, "--data", source.dataDir]);
    expect((await remove()).exitCode).toBe(1);
    expect((await runFolio(["remove", "doc_0123456789ab"])).stderr).toContain("company comes before");
    expect((await remove("--all", "--dry-run")).stdout).toContain("Would remove US:KITEZ 2024a4");
    expect((await remove("FY2023")).stdout).toBe("Removed US:KITEZ 2023a4");
    expect((await source.library.listReports()).map(({ reportType }) => reportType)).toEqual(Array(3).fill("2024a4"));
  });
});
