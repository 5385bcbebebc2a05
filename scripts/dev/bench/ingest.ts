import { symlink } from "node:fs/promises";
import { extname, join, resolve } from "node:path";
import { execa } from "execa";
import type { ServerStatus } from "../../../src/core/status.ts";
import { type ListedReport, readReportList } from "../../ingest/report-list.ts";
import { LibraryClient } from "../../library/client.ts";
import { startTemporaryServer, type TemporaryServer } from "../../server/temporary-server.ts";
import { type BenchOptions, report, reportRatio, time } from "../shared/measure.ts";
import { peakMegabytes } from "./process-memory.ts";
import { fictionalCodes, folio } from "./stress/fictional-files.ts";
import { withFolder } from "./stress/scratch.ts";

const MIN_SPEED = 0.6;
const MAX_MEMORY = 1.5;

type Command = ReturnType<typeof folio>;

interface Loaded<Measured> {
  measured: Measured;
  pages: number;
  /** What D1 grew by, indexes included. Originals are in R2. */
  bytes: number;
}

async function databaseBytes(client: LibraryClient): Promise<number> {
  const { databases } = await client.request<ServerStatus>("GET", "status");
  return databases.reduce((sum, { bytes }) => sum + bytes, 0);
}

/**
 * Loads `count` reports into an empty store with the real command, while `watch` measures it. The corpus's files are
 * taken in turn, each time under a new code, so that every one is read and stored afresh.
 */
async function load<Measured>(
  files: ListedReport[],
  count: number,
  watch: (command: Command, server: TemporaryServer) => Promise<Measured>,
): Promise<Loaded<Measured>> {
  const server = await startTemporaryServer();
  const loadFolder = async (folder: string): Promise<Loaded<Measured>> => {
    for (const [index, ticker] of fictionalCodes(count).entries()) {
      const { path, claim } = files[index % files.length] as ListedReport;
      const code = claim.market === "US" ? ticker : 90_000 + index;
      await symlink(resolve(path), join(folder, `${claim.market}_${code}_${claim.reportType}${extname(path)}`));
    }
    const client = new LibraryClient(server.origin);
    const bytesBefore = await databaseBytes(client);
    const command = folio("ingest", folder, "--force", "--url", server.origin);
    const measured = await watch(command, server);
    const stored = await client.listReports();
    if (stored.length !== count)
      throw new Error(`${stored.length} of ${count} reports loaded:\n${(await command).all}`);
    const pages = stored.reduce((sum, { pageCount }) => sum + pageCount, 0);
    return { measured, pages, bytes: (await databaseBytes(client)) - bytesBefore };
  };
  return withFolder(loadFolder).finally(server.stop);
}

async function measureSpeed(pdfs: ListedReport[]): Promise<void> {
  const extractAll = async (): Promise<void> => {
    for (const { path } of pdfs) await execa("pdftotext", ["-layout", path, "-"], { stdout: "ignore" });
  };
  // Taken before and after, so that a machine that gets busier or quieter does not tilt the ratio.
  const before = await time(extractAll);
  const { measured, pages, bytes } = await load(pdfs, pdfs.length, (command) => time(() => command));
  const baseline = (before + (await time(extractAll))) / 2;
  const perPage = (milliseconds: number): string => (milliseconds / pages).toFixed(2);
  const ratio = baseline / measured;
  report(
    `${pdfs.length} PDFs of ${pages} pages, file to searchable, against pdftotext -layout`,
    `${perPage(measured)} against ${perPage(baseline)} ms a page, ${ratio.toFixed(2)} times its speed`,
    { text: `at least ${MIN_SPEED}`, met: ratio >= MIN_SPEED },
  );
  report("Stored in D1, indexes included", `${(bytes / pages).toFixed(0)} bytes a page`);
}

async function measureMemory(files: ListedReport[]): Promise<void> {
  const watch = (command: Command, server: TemporaryServer): Promise<Record<"command" | "both", number>> =>
    peakMegabytes(command, { command: [command.pid ?? 0], both: [command.pid ?? 0, server.pid] });
  const { measured: few } = await load(files, 40, watch);
  const { measured: many } = await load(files, 400, watch);
  const what = "Peak memory for 400 reports against 40";
  reportRatio(`${what}, the command and its readers`, many.command, few.command, "MB", MAX_MEMORY);
  reportRatio(`${what}, with the local server's processes too`, many.both, few.both, "MB", MAX_MEMORY);
}

export async function run({ corpus }: BenchOptions): Promise<void> {
  if (!corpus) return console.log("  Not run: it needs --corpus, a folder with reports.csv, and pdftotext.");
  const { items } = await readReportList(join(corpus, "reports.csv"));
  await measureSpeed(items.filter(({ path }) => /\.pdf$/i.test(path)));
  await measureMemory(items);
}
