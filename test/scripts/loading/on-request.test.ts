// The server's own loading, against the stand-ins and at the sources' real pace.
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { LibraryClient } from "../../../scripts/library/client.ts";
import { startLocalServer } from "../../../scripts/server/local-server.ts";
import { MAX_SERVER_FILE_BYTES } from "../../../src/core/job.ts";
import { runFolio } from "../../support/command.ts";
import { startTestServer } from "../../support/server.ts";
import { scratchFolder } from "../cli/fixtures.ts";
import { CONTACT, startStandIn } from "../sources/stand-in/server.ts";

const folder = scratchFolder();
const cleanUps = [];
afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

async function start(vars) {
  const sources = await startStandIn();
  const server = await startTestServer({ vars: { ...sources.env, ...vars } });
  cleanUps.push(server.stop, sources.stop);
  const json = async (name, args) => JSON.parse((await server.call(name, args))[0]);
  return {
    sources,
    server,
    json,
    failure: (name, args) => server.call(name, args).then(() => "no failure", String),
    async load(args) {
      for (;;) {
        const progress = await json("loadFinancialReports", args);
        if (progress.status !== "loading") return progress;
      }
    },
  };
}

const statuses = ({ reports }) => reports.map(({ reportType, status }) => `${reportType} ${status}`);

describe.concurrent("an empty library", () => {
  let folio: Awaited<ReturnType<typeof start>>;
  beforeAll(async () => {
    folio = await start({ LOAD_ON_REQUEST: "US,CN-A,HK" });
  });

  it.each([
    ["CN-A", "虚构港口", "609999", /finalpage/],
    ["HK", "虚构渡轮", "09998", /listconews/],
  ])(
    "goes from a name in %s to its newest report first, in one job for two callers",
    async (market, query, stockCode, files) => {
      expect((await folio.json("searchCompanyInfo", { market, query }))[0]).toMatchObject({ stockCode });
      expect(await folio.failure("listFinancialReports", { stockCode })).toContain("Call loadFinancialReports");
      const [byName, byCode] = await Promise.all(
        [query, stockCode].map((each) => folio.load({ stockCode: each, market, years: 1 })),
      );
      expect([byName.status, statuses(byName)]).toEqual(["done", ["2025h2 loaded", "2024a4 loaded"]]);
      expect(byCode).toEqual(byName);
      expect(folio.sources.asked(files).map(({ path }) => path)).toEqual([
        expect.stringContaining("2025"),
        expect.stringContaining("2025"),
      ]);
      const [older, newer] = (await folio.server.library.listDocuments()).filter(
        (each) => each.stockCode === stockCode,
      );
      expect(newer.copy).toBeLessThan(older.copy);
    },
  );

  it("stores what the command stores, and asks the SEC under the operator's contact", async () => {
    expect(statuses(await folio.load({ stockCode: "KITE-A", years: 1 }))).toEqual(["2025q1 loaded", "2024a4 loaded"]);
    expect(new Set(folio.sources.asked(/sec\.gov/).map(({ headers }) => headers["user-agent"]))).toEqual(
      new Set([CONTACT]),
    );
    const key = { market: "US", stockCode: "KITE-A", reportType: "2024a4" };
    const inWorker = await folio.server.library.getReport(key);
    await folio.server.library.removeReport(key);
    await runFolio(["ingest", "--fetch", "US:KITE-A", "--years", "1", "--url", folio.server.origin], {
      env: folio.sources.env,
    });
    expect(await folio.server.library.getReport(key)).toEqual(inWorker);
  });

  it("does not guess a company, and says why a code has nothing", async () => {
    expect(await folio.failure("loadFinancialReports", { stockCode: "Imaginary Kites", market: "US" })).toContain(
      "searchCompanyInfo",
    );
    expect(await folio.load({ stockCode: "NOPE", market: "US" })).toMatchObject({
      status: "failed",
      reports: [],
      reason: expect.stringContaining("NOPE"),
    });
  });
});

it.concurrent("a job retries what may pass, and ends with why the rest did not land", async () => {
  const folio = await start({ LOAD_ON_REQUEST: "US", LOADS_PER_DAY: "1" });
  const tooLarge = (response) =>
    response.writeHead(200, { "content-length": MAX_SERVER_FILE_BYTES + 1 }).write("<html>");
  const elsewhere = (response) => response.writeHead(302, { location: folio.server.origin }).end();
  folio.sources.fail(/Archives.*990000125000(?!220).*report/, 503, 3);
  folio.sources.fail(/Archives.*990000125000220.*report/, tooLarge);
  folio.sources.fail(/Archives.*990000124.*report/, elsewhere);
  const job = await folio.load({ stockCode: "KITE-A", years: 2 });
  expect([job.status, statuses(job)]).toEqual(["done", ["2025q1 loaded", "2024a4 failed", "2023a4 failed"]]);
  expect(job.reports[1].reason).toMatch(/over 20 MB.*folio ingest --fetch US:KITE-A/);
  expect(job.reports[2].reason).toContain("not one of its own hosts");

  expect(await folio.failure("loadFinancialReports", { stockCode: "HATZ" })).toMatch(
    /at most 1 companies.*Call again after 20\d\d-/,
  );
  expect(await folio.failure("loadFinancialReports", { stockCode: "609999", market: "CN-A" })).toContain("only in US");
  expect(await folio.failure("listFinancialReports", { stockCode: "609999", market: "CN-A" })).not.toContain(
    "loadFinancialReports",
  );
});

it.concurrent("the watchlist is loaded with no call, and its job survives a kill", async () => {
  const sources = await startStandIn();
  const options = { dataDir: join(folder, "watched"), vars: { ...sources.env, WATCHLIST: "US:KITE-A" } };
  sources.fail(/Archives.*990000125000220.*report/, () => {}, 1);
  const first = await startLocalServer(options);
  await vi.waitUntil(() => sources.asked(/990000125000220.*report/).length > 0, { timeout: 60_000 });
  process.kill(first.pid, "SIGKILL");
  await first.ended;

  const second = await startLocalServer(options);
  cleanUps.push(second.stop, sources.stop);
  const periods = async () =>
    (await new LibraryClient(second.origin).listDocuments()).map(({ reportType }) => reportType);
  await vi.waitUntil(async () => (await periods()).includes("2023a4"), { timeout: 30_000, interval: 200 });
  expect(await periods()).toEqual(["2023a4", "2024a4", "2025q1"]);
  expect(sources.asked(/990000125000(?!220).*report/)).toHaveLength(1);
});
