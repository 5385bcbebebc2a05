// The fixtures were written by the release of format 1 itself: see scripts/dev/release-fixtures.ts.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { afterAll, expect, it } from "vitest";
import { LibraryClient } from "../../../scripts/library/client.ts";
import { startLocalServer } from "../../../scripts/server/local-server.ts";
import { callTool, connectMcp } from "../../../scripts/server/mcp-client.ts";
import { runFolio } from "../../support/command.ts";
import { scratchFolder } from "../cli/fixtures.ts";

const FIXTURES = "test/fixtures/format-1";
const { answers, dataId, chart } = JSON.parse(readFileSync(join(FIXTURES, "answers.json"), "utf8"));
const cleanUps = [];
const root = scratchFolder();
afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

async function serve(name, zip?) {
  const dataDir = join(root, name);
  mkdirSync(dataDir);
  for (const [path, bytes] of Object.entries(zip ? unzipSync(readFileSync(join(FIXTURES, zip))) : {})) {
    mkdirSync(dirname(join(dataDir, path)), { recursive: true });
    writeFileSync(join(dataDir, path), bytes);
  }
  const server = await startLocalServer({ dataDir });
  const mcp = await connectMcp(server.origin);
  cleanUps.push(() => mcp.close().then(server.stop));
  return {
    origin: server.origin,
    library: new LibraryClient(server.origin),
    call: async (tool, args) => (await callTool(mcp, tool, args))[0],
    run: (...args) => runFolio([...args, "--url", server.origin]),
  };
}

const figureKey = ({ reportType, metric }) => `${reportType} ${metric}`;

/** Percentages were rounded to two decimals, and now keep more digits. */
const printedFacts = ({ value, currency, page, label, computed }) =>
  computed ? { value: expect.closeTo(value, 1.99), currency, page } : { value, currency, page, label };

async function expectSameAnswers(server) {
  for (const { name, args, text } of answers) {
    const answer = await server.call(name, args);
    if (name === "getFinancialReportPages") expect(answer).toBe(text);
    if (name === "financialKeywordSearch") expect(answer.match(/^Page: \d+/m)[0]).toBe(text.match(/^Page: \d+/m)[0]);
    if (name === "listFinancialReports") expect(JSON.parse(answer)).toMatchObject(JSON.parse(text));
    if (name !== "getFinancialMetrics") continue;
    const figures = new Map(JSON.parse(answer).figures.map((figure) => [figureKey(figure), figure]));
    for (const figure of JSON.parse(text).figures)
      expect(figures.get(figureKey(figure))).toMatchObject(printedFacts(figure));
  }
}

async function expectChartsToOpen(server) {
  for (const path of [chart.path, chart.path.replace(".html", ".svg"), chart.path.replace("/charts/", "/data/")]) {
    const response = await fetch(server.origin + path);
    expect([response.status, await response.text()]).toEqual([200, expect.stringContaining("Example Robotics")]);
  }
  for (const id of [dataId, chart.dataId])
    expect(await server.call("createBarChart", { data_id: id })).toMatch(/\.html$/);
}

async function expectReanalysisToRefresh(server) {
  expect((await server.run("list")).stdout).toMatch(/Reports: 9.*Stale: 9.*folio reanalyse/s);
  const ids = async () => (await server.library.listDocuments()).map(({ id, linkKey }) => [id, linkKey]);
  const before = await ids();
  expect((await server.run("reanalyse")).stdout).toContain("9 reports reanalysed");
  expect((await server.run("list")).stdout).not.toContain("Stale");
  expect(await ids()).toEqual(before);
  const { analysis } = await server.library.getReport({ market: "US", stockCode: "SAMPLE", reportType: "2025a4" });
  expect(analysis.tables.length).toBeGreaterThan(3);
  await expectSameAnswers(server);
}

it("a store answers at once as it did, and its chart links and data ids open", async () => {
  const server = await serve("one", "one-database.zip");
  await expectSameAnswers(server);
  await expectChartsToOpen(server);
  const { reports, note } = JSON.parse(await server.call("listFinancialReports", { stockCode: "SAMPLE" }));
  expect([reports[0].stale, note]).toEqual([true, expect.stringContaining("folio reanalyse")]);
});

it("a store of several databases does too, and reanalysis keeps its ids and answers", async () => {
  const server = await serve("three", "three-databases.zip");
  await expectSameAnswers(server);
  expect(new Set((await server.library.listDocuments()).map(({ holder }) => holder)).size).toBe(3);
  await expectReanalysisToRefresh(server);
});

it("an export imports with the same answers, and is marked stale", async () => {
  const server = await serve("imported");
  expect((await server.run("import", join(FIXTURES, "export.jsonl.gz"))).exitCode).toBe(0);
  await expectSameAnswers(server);
  await expectChartsToOpen(server);
  expect((await server.run("list")).stdout).toContain("Stale: 9");
});
