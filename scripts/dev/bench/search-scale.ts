import type { Client } from "@modelcontextprotocol/client";
import type { Document } from "../../../src/core/document.ts";
import type { Market } from "../../../src/core/identifiers.ts";
import { buildIndex } from "../../../src/search/index/build-index.ts";
import { LibraryClient } from "../../library/client.ts";
import { callTool, connectMcp } from "../../server/mcp-client.ts";
import { type BenchOptions, medianTimes, report, reportRatio, scaled } from "../shared/measure.ts";
import { type MeteredRuntime, startMeteredRuntime, type Usage } from "../shared/metered-runtime.ts";
import { plainInserts, plainSearch } from "../shared/plain-fts.ts";
import { measureLargeCompany } from "./large-company.ts";
import { type Material, readMaterial } from "./library.ts";
import { peakHeapDuring } from "./worker-heap.ts";

const PAGES = 200_000;
/** Every copy has this type, which is the worst case for a search across companies. */
const REPORT_TYPE = "2024a4";
const COMMON_TERMS = [["revenue"], ["risk"], ["revenue", "net income", "total assets"], ["营业收入", "净利润", "风险"]];

type Search = Material["searches"][number];

interface Library extends MeteredRuntime {
  client: Client;
}

function codeOfCopy(market: Market, copy: number): string {
  if (market !== "US") return String((market === "HK" ? 90_000 : 990_000) + copy);
  return `ZZ${String(copy).replace(/\d/g, (digit) => "ABCDEFGHIJ"[Number(digit)] as string)}`;
}

async function fill(
  runtime: MeteredRuntime,
  reports: Document[],
  pages: number,
): Promise<{ copies: number; loaded: number }> {
  const library = new LibraryClient(runtime.origin);
  const indexes = reports.map((source) =>
    buildIndex({ ...source, header: { ...source.header, reportType: REPORT_TYPE } }),
  );
  let [copies, loaded] = [0, 0];
  // Every report is copied at least once, since the searches name them all.
  for (; loaded < pages || copies < reports.length; copies++) {
    const source = reports[copies % reports.length] as Document;
    const header = { ...source.header, stockCode: codeOfCopy(source.header.market, copies), reportType: REPORT_TYPE };
    await library.putDocument({ ...source, header }, { index: indexes[copies % reports.length] });
    loaded += source.pages.length;
  }
  return { copies, loaded };
}

async function fillBaseline(runtime: MeteredRuntime, reports: Document[], copies: number): Promise<void> {
  for (let copy = 0, nextId = 1; copy < copies; copy++) {
    const { header, pages } = reports[copy % reports.length] as Document;
    const key = { market: header.market, stockCode: codeOfCopy(header.market, copy), reportType: REPORT_TYPE };
    for (const statement of plainInserts(
      key,
      pages.map(({ text }) => text),
      nextId,
    ))
      await runtime.plain(statement);
    nextId += pages.length;
  }
}

const search = ({ client }: Library, args: object): Promise<unknown> =>
  callTool(client, "financialKeywordSearch", { ...args });

async function usageOf<Item>(library: Library, items: Item[], job: (item: Item) => Promise<unknown>): Promise<Usage> {
  await library.takeUsage();
  for (const item of items) await job(item);
  const usage = await library.takeUsage();
  return { ...usage, milliseconds: usage.milliseconds / items.length, rowsRead: usage.rowsRead / items.length };
}

async function measureScoped(small: Library, large: Library, searches: Search[]): Promise<void> {
  const inRound = (round: number): Search => searches[round % searches.length] as Search;
  const times = await medianTimes(
    { small: (round) => search(small, inRound(round)), large: (round) => search(large, inRound(round)) },
    searches.length * 3,
  );
  reportRatio("search in one report, the large library against the small", times.large, times.small, "ms", 1.3);
  const inSmall = await usageOf(small, searches, (args) => search(small, args));
  const inLarge = await usageOf(large, searches, (args) => search(large, args));
  reportRatio("rows read by it", inLarge.rowsRead, inSmall.rowsRead, "rows", 1);
  const plain = await usageOf(large, searches, (args) => large.plain(plainSearch(args)));
  reportRatio("its mean time in the database, against plain FTS5", inLarge.milliseconds, plain.milliseconds, "ms", 0.1);
}

async function measureAcross(large: Library): Promise<void> {
  for (const keywords of COMMON_TERMS) {
    const args = { keywords, reportType: REPORT_TYPE };
    const times = await medianTimes(
      { ours: () => search(large, args), plain: () => large.plain(plainSearch(args)) },
      30,
    );
    reportRatio(`${keywords.join(", ")} across companies, against plain FTS5`, times.ours, times.plain, "ms", 1);
    const ours = await usageOf(large, [args], () => search(large, args));
    const plain = await usageOf(large, [args], () => large.plain(plainSearch(args)));
    reportRatio("rows read by it", ours.rowsRead, plain.rowsRead, "rows", 1);
    const peak = await peakHeapDuring(large.inspector, () => search(large, { ...args, size: 1000 }));
    report("the Worker's heap with size 1000", `${peak.toFixed(0)} MB`, { text: "at most 128", met: peak <= 128 });
  }
}

export async function run(options: BenchOptions): Promise<void> {
  const { corpus } = options;
  const material = await readMaterial(corpus);
  const { reports, searches } = material;
  const inFirstCopies = searches.map(({ market, stockCode, reportType, keywords, matchMode }) => {
    const copy = reports.findIndex(({ header }) => header.stockCode === stockCode && header.reportType === reportType);
    return { market, stockCode: codeOfCopy(market, copy), reportType: REPORT_TYPE, keywords, matchMode };
  });
  const runtimes = [await startMeteredRuntime(), await startMeteredRuntime()];
  try {
    const connected = runtimes.map(async (runtime) => ({ ...runtime, client: await connectMcp(runtime.origin) }));
    const [small, large] = (await Promise.all(connected)) as [Library, Library];
    const pages = scaled(options, PAGES);
    const [{ copies, loaded }, inSmall] = await Promise.all([
      fill(large, reports, pages),
      fill(small, reports, pages / 10),
    ]);
    const { bytes, rowsWritten } = await large.takeUsage();
    report("library", `${copies} ${corpus ? "copies of real" : "invented"} reports, ${loaded} pages`);
    report("the small library", `${inSmall.loaded} pages`);
    report(
      "stored",
      `${(bytes / loaded / 1000).toFixed(1)} KB a page; ${(bytes / copies / 1e6).toFixed(2)} MB and ${Math.round(rowsWritten / copies)} rows written a report`,
    );
    await fillBaseline(large, reports, copies);
    await measureScoped(small, large, inFirstCopies);
    await measureAcross(large);
    await measureLargeCompany(large, material);
  } finally {
    await Promise.all(runtimes.map((runtime) => runtime.stop()));
  }
}
