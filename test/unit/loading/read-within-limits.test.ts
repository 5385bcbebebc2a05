import { expect, it } from "vitest";
import { readWithinLimits } from "../../../src/loading/read-within-limits.ts";
import { TooLarge } from "../../../src/sources/service.ts";

const file = (name, text) => ({ name, bytes: Buffer.from(text) });

/** A PDF of 1,001 pages, of which only the first batch may be asked for. */
const openPdf = () => ({
  async *batches() {
    yield { totalPages: 1001, pages: [] };
    expect.unreachable("The PDF was read on");
  },
});

it.each([
  ["20 MB", () => ["a.pdf", "b.pdf"].map((name) => ({ name, bytes: new Uint8Array(11 * 2 ** 20) }))],
  ["1,000 pages", () => [file("a.pdf", "%PDF-1.7")]],
  ["1,000 pages", () => [file("a.txt", "Kites\f".repeat(1001))]],
  ["3,000,000 characters", () => [file("a.txt", `${`${"k".repeat(999)}\n`.repeat(10)}\f`.repeat(301))]],
  ["80,000 lines and table cells", () => [file("a.txt", `${"Kites\t12\n".repeat(100)}\f`.repeat(401))]],
])("refuses a document of over %s, with the command that loads it", async (limit, files) => {
  const error = await readWithinLimits(files(), { openPdf }).catch((error) => error);
  expect(error).toBeInstanceOf(TooLarge);
  expect(error.faults).toEqual([
    { error: expect.stringContaining(limit), suggestion: expect.stringContaining("folio ingest") },
  ]);
});

it("reads a document at the limit", async () => {
  expect(
    (await readWithinLimits([file("a.txt", Array(1000).fill("Kites").join("\f"))], { openPdf })).pages,
  ).toHaveLength(1000);
});
