// Every kind of writer: the requests that it sends, and what it does to a period when it runs alone.
import { type Document, editionRank, type StoredDocument } from "../../../../src/core/document.ts";
import { Refusal } from "../../../../src/core/refusal.ts";
import { exportLibrary } from "../../../archive/export.ts";
import { type CheckedExport, checkExport, importLibrary } from "../../../archive/import.ts";
import { reanalyse } from "../../../ingest/reanalyse.ts";
import type { LibraryClient } from "../../../library/client.ts";
import type { MeteredRuntime } from "../../shared/metered-runtime.ts";
import { fileNameOf, REPORT_TYPE } from "./fictional-files.ts";
import type { InTurn } from "./interleave.ts";
import { uploadFile } from "./jobs.ts";

export const PERIOD = { market: "US", stockCode: "FICTAA", reportType: REPORT_TYPE } as const;

/** One of the files that compete for the period. */
export interface Edition {
  form: string;
  text: string;
  document: Document;
  /** An export that holds it alone. */
  exported: CheckedExport;
}

/** What the library should hold for the period, in the order of loading. */
export type Expected = { edition: Edition; title?: string; forced: boolean }[];

interface Context {
  library: LibraryClient;
  edition: Edition;
  runtime: MeteredRuntime;
  inTurn: InTurn;
  scratchFile: string;
}

export interface WriterKind {
  write(context: Context): Promise<unknown>;
  expect(before: Expected, edition: Edition): Expected;
}

/** A forced document beats those loaded before it, then the better edition wins, and then the later load. */
export function bestOf(expected: Expected): Edition | undefined {
  const lastForced = expected.findLastIndex(({ forced }) => forced);
  const editions = expected.slice(Math.max(0, lastForced)).map(({ edition }) => edition);
  return editions.reverse().sort((a, b) => editionRank(a.document.header) - editionRank(b.document.header))[0];
}

export function put(
  library: LibraryClient,
  { document, text }: Omit<Edition, "exported">,
  title: string,
  force = false,
): Promise<unknown> {
  return library.putDocument(
    { ...document, header: { ...document.header, title } },
    { files: [new Blob([text])], force },
  );
}

async function withStored(
  { library, edition }: Context,
  act: (stored: StoredDocument) => Promise<unknown>,
): Promise<void> {
  const stored = (await library.listDocuments()).find((each) => each.sourceHash === edition.document.header.sourceHash);
  if (stored) await act(stored);
}

/** Some refusals are the right answer to what another writer has done. */
const allowRefusal = (words: string) => (error: unknown) => {
  if (!(error instanceof Refusal && error.message.includes(words))) throw error;
};

const has = (before: Expected, edition: Edition): boolean => before.some((each) => each.edition === edition);
const without = (before: Expected, edition: Edition): Expected => before.filter((each) => each.edition !== edition);
const retitled = (before: Expected, edition: Edition, title?: string): Expected =>
  before.map((each) => (each.edition === edition ? { ...each, title } : each));
const loaded = (before: Expected, edition: Edition, title?: string): Expected =>
  has(before, edition) ? retitled(before, edition, title) : [...before, { edition, title, forced: false }];

const QUIET = { log: (): void => {}, error: (): void => {} };

export const WRITER_KINDS = {
  ingest: {
    write: ({ library, edition }) => put(library, edition, "ingested"),
    expect: (before, edition) => loaded(before, edition, "ingested"),
  },
  force: {
    write: ({ library, edition }) => put(library, edition, "forced", true),
    expect: (before, edition) => [...without(before, edition), { edition, title: "forced", forced: true }],
  },
  remove: {
    write: (context) => withStored(context, ({ id }) => context.library.removeDocument(id)),
    expect: without,
  },
  "remove period": {
    write: ({ library }) => library.removeReport(PERIOD).catch(allowRefusal("is not in the library")),
    expect: () => [],
  },
  reanalyse: {
    write: (context) =>
      withStored(context, async (stored) => {
        const error = (line: string): never => {
          throw new Error(line);
        };
        await reanalyse(context.library, [stored], { output: { ...QUIET, error } });
      }),
    expect: (before) => before,
  },
  "change header": {
    write: (context) =>
      withStored(context, ({ id }) => {
        const { document, text } = context.edition;
        const changes = { title: "changed", originals: document.header.originals };
        return context.library.changeDocument(id, changes, [new Blob([text])]);
      }),
    expect: (before, edition) => retitled(before, edition, "changed"),
  },
  import: {
    write: ({ library, edition }) =>
      importLibrary(library, edition.exported).catch(allowRefusal("Nothing was imported")),
    expect: (before, edition) => (before.length === 0 ? [{ edition, title: "exported", forced: false }] : before),
  },
  export: {
    write: ({ library, scratchFile }) => exportLibrary(library, scratchFile).then(() => checkExport(scratchFile)),
    expect: (before) => before,
  },
  job: {
    async write({ runtime, edition, inTurn }) {
      await inTurn(() => uploadFile(runtime.origin, fileNameOf(PERIOD.stockCode), edition.text));
      await inTurn(() => runtime.runJobs());
    },
    expect: (before, edition) => (has(before, edition) ? before : loaded(before, edition)),
  },
} satisfies Record<string, WriterKind>;
