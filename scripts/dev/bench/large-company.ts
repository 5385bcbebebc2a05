// One company with years of filings: a few dozen reports among many short announcements.
import type { Document } from "../../../src/core/document.ts";
import { buildIndex } from "../../../src/search/index/build-index.ts";
import { LibraryClient } from "../../library/client.ts";
import { callTool, connectMcp } from "../../server/mcp-client.ts";
import { medianTimes, report, reportRatio } from "../shared/measure.ts";
import type { MeteredRuntime } from "../shared/metered-runtime.ts";
import type { Material } from "./library.ts";

const COMPANY = { market: "US", stockCode: "ZZBIG" } as const;
const DOCUMENTS_PER_REPORT = 25;
const ANNOUNCEMENT_PAGES = 4;
const ROUNDS = 100;

function documentAt(at: number, sources: Document[]): Document {
  const source = sources[Math.floor(at / DOCUMENTS_PER_REPORT) % sources.length] as Document;
  const publishedOn = new Date(Date.UTC(2010, 0, 1 + at * 5)).toISOString().slice(0, 10);
  const header = { ...COMPANY, publishedOn, sourceHash: `large-${at}` };
  if (at % DOCUMENTS_PER_REPORT === 0) {
    const reportType = `${1980 + at / DOCUMENTS_PER_REPORT}a4`;
    return { ...source, header: { ...header, kind: "periodic_report", edition: "full", reportType } };
  }
  const first = (at * ANNOUNCEMENT_PAGES) % Math.max(1, source.pages.length - ANNOUNCEMENT_PAGES);
  return {
    header: { ...header, kind: "announcement", title: `Announcement ${at}` },
    analysis: { outline: { chapters: [], statements: [] }, tables: [], figures: [], missing: [] },
    pages: source.pages.slice(first, first + ANNOUNCEMENT_PAGES),
  };
}

/** Adds the company to a library, and times a search of all its documents. */
export async function measureLargeCompany(runtime: MeteredRuntime, material: Material, count = 1000): Promise<void> {
  const sources = material.reports.filter(({ header }) => header.market === COMPANY.market);
  const searches = material.searches.filter(({ market }) => market === COMPANY.market);
  const library = new LibraryClient(runtime.origin);
  for (let at = 0; at < count; at++) {
    const document = documentAt(at, sources);
    await library.putDocument(document, { index: buildIndex(document) });
  }
  const client = await connectMcp(runtime.origin);
  const search = (round: number): Promise<unknown> => {
    const { keywords, matchMode } = searches[round % searches.length] as Material["searches"][number];
    return callTool(client, "financialKeywordSearch", { ...COMPANY, keywords, matchMode });
  };
  const times = await medianTimes({ ping: () => client.ping(), search }, ROUNDS);
  reportRatio(`search of a company with ${count} documents, against a ping`, times.search, times.ping, "ms", 10);
  await runtime.takeUsage();
  for (let round = 0; round < 10; round++) await search(round);
  const { rowsRead, milliseconds } = await runtime.takeUsage();
  report(
    "its mean cost in the database",
    `${Math.round(rowsRead / 10)} rows read, ${(milliseconds / 10).toFixed(1)} ms`,
  );
}
