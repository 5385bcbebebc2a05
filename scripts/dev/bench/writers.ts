import { join } from "node:path";
import type { Client } from "@modelcontextprotocol/client";
import { exportLibrary } from "../../archive/export.ts";
import { checkExport } from "../../archive/import.ts";
import { LibraryClient } from "../../library/client.ts";
import { connectMcp } from "../../server/mcp-client.ts";
import { type BenchOptions, report, reportFaults, scaled, seededRandom } from "../shared/measure.ts";
import { type MeteredRuntime, startMeteredRuntime } from "../shared/metered-runtime.ts";
import { fileNameOf, prepareReport, reportText, revisionMark } from "./stress/fictional-files.ts";
import { type InTurn, interleave, possibleOrders, type Span } from "./stress/interleave.ts";
import { jobFaults, listJobs } from "./stress/jobs.ts";
import { withFolder } from "./stress/scratch.ts";
import { missingParts } from "./stress/wholeness.ts";
import {
  bestOf,
  type Edition,
  type Expected,
  PERIOD,
  put,
  WRITER_KINDS,
  type WriterKind,
} from "./stress/writer-kinds.ts";

const INTERLEAVINGS = 200;
const WRITERS_AT_ONCE = 3;
const TABLES = ["documents", "figures", "originals", "pages", "page_index", "report_index"];

interface Bench {
  runtime: MeteredRuntime;
  library: LibraryClient;
  mcp: Client;
  editions: Edition[];
  folder: string;
}

async function makeEdition(library: LibraryClient, folder: string, form: string): Promise<Edition> {
  const text = reportText(PERIOD.stockCode, { revision: 0, pageCount: 3, form });
  const edition = { form, text, document: await prepareReport(fileNameOf(PERIOD.stockCode), text) };
  const file = join(folder, `${edition.document.header.sourceHash}.jsonl.gz`);
  await put(library, edition, "exported");
  await exportLibrary(library, file);
  await library.removeReport(PERIOD);
  return { ...edition, exported: await checkExport(file) };
}

const describe = (documents: { form?: string; title?: string; forced: boolean; isBest: boolean }[]): string =>
  documents
    .map(({ form, title, forced, isBest }) => `${form} ${title}${forced ? " (forced)" : ""}${isBest ? " (best)" : ""}`)
    .sort()
    .join(", ");

const describeExpected = (expected: Expected): string =>
  describe(
    expected.map(({ edition, ...rest }) => ({ ...rest, form: edition.form, isBest: edition === bestOf(expected) })),
  );

/** Removes every document and job, and names whatever is still stored. */
async function emptyLibrary({ runtime, library }: Bench): Promise<string[]> {
  for (const { id } of await library.listDocuments()) await library.removeDocument(id);
  for (const { name } of await listJobs(runtime.origin)) await library.request("DELETE", `jobs/${name}`);
  const counts = await runtime.catalog
    .prepare(`SELECT ${TABLES.map((table) => `(SELECT count(*) FROM ${table}) AS ${table}`)}`)
    .first<Record<string, number>>();
  const left = [...TABLES.filter((table) => counts?.[table] !== 0), ...(await runtime.takeOriginals())];
  return left.map((what) => `${what} was left behind`);
}

/** The library must end as if the writers had run one by one, with any that began after another's end coming later. */
async function tryInterleaving(bench: Bench, seed: number): Promise<{ faults: string[]; overlaps: boolean }> {
  const { runtime, library, editions, folder } = bench;
  const random = seededRandom(`writers ${seed}`);
  const pick = <Item>(items: Item[]): Item => items[Math.floor(random() * items.length)] as Item;
  const atStart: Expected = editions
    .filter(() => random() < 0.6)
    .map((edition) => ({ edition, title: "first", forced: false }));
  for (const { edition } of atStart) await put(library, edition, "first");
  const favourite = pick(editions);
  const writers = Array.from({ length: WRITERS_AT_ONCE }, () => {
    const [name, kind] = pick<[string, WriterKind]>(Object.entries(WRITER_KINDS));
    return { name, kind, edition: pick([favourite, ...editions]) };
  });

  const faults: string[] = [];
  const spans = await interleave(
    writers.map(({ name, kind, edition }, at) => async (inTurn: InTurn) => {
      const own = new LibraryClient(runtime.origin, undefined, (url, init) => inTurn(() => fetch(url, init)));
      const context = { library: own, edition, runtime, inTurn, scratchFile: join(folder, `${at}.jsonl.gz`) };
      await kind.write(context).catch((error) => faults.push(`${name} failed: ${error}`));
    }),
    random,
  );
  const timed = writers.map((writer, at) => ({ ...writer, ...(spans[at] as Span) }));
  const orders = possibleOrders(timed);
  const allowed = orders.map((order) =>
    describeExpected(order.reduce((state, { kind, edition }) => kind.expect(state, edition), atStart)),
  );

  const stored = (await library.listDocuments()).map((document) => ({
    ...document,
    ...(editions.find((each) => each.document.header.sourceHash === document.sourceHash) as Edition),
    edition: document.edition,
  }));
  if (!allowed.includes(describe(stored))) faults.push(`it ended as [${describe(stored)}]`);
  for (const each of stored) {
    const missing = await missingParts(bench, each, each.document, revisionMark(0));
    if (missing.length > 0) faults.push(`${each.form} lacks its ${missing.join(", ")}`);
  }
  faults.push(...jobFaults(await listJobs(runtime.origin)), ...(await emptyLibrary(bench)));
  const story = timed.map(({ name, edition, first, last }) => `${name} ${edition.form} in steps ${first}-${last}`);
  const fault = `seed ${seed}: from [${describeExpected(atStart)}], ${story.join(", ")}: ${faults.join("; ")}`;
  return { faults: faults.length > 0 ? [fault] : [], overlaps: orders.length > 1 };
}

/** Three writers of one period at a time, taking turns request by request. */
export async function run(options: BenchOptions): Promise<void> {
  const count = scaled(options, INTERLEAVINGS);
  const runtime = await startMeteredRuntime({ holdsJobs: true });
  await withFolder(async (folder) => {
    const [library, mcp] = [new LibraryClient(runtime.origin), await connectMcp(runtime.origin)];
    const editions = [await makeEdition(library, folder, "10-K"), await makeEdition(library, folder, "10-K/A")];
    const results = [];
    for (let seed = 0; seed < count; seed++) {
      results.push(await tryInterleaving({ runtime, library, mcp, editions, folder }, seed));
    }
    await mcp.close();
    report(
      "Interleavings in which writers overlapped",
      `${results.filter(({ overlaps }) => overlaps).length} of ${count}`,
    );
    reportFaults(
      "Interleavings that lost a write or left something behind",
      results.flatMap(({ faults }) => faults),
      count,
    );
  }).finally(() => runtime.stop());
}
