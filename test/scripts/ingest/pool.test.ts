import { execFileSync } from "node:child_process";
import { describe, expect, it, onTestFinished } from "vitest";
import { ReaderPool, type ReaderPoolOptions } from "../../../scripts/ingest/readers/pool.ts";
import { Refusal } from "../../../src/core/refusal.ts";
import { drawRows, makePdf, scratchFiles } from "../../support/pdf.ts";

const save = scratchFiles();
const COVER = [
  "SECURITIES AND EXCHANGE COMMISSION",
  "FORM 10-K",
  "For the fiscal year ended December 31, 2024",
  "Imaginary Harbour Corporation",
  "(Exact name of registrant as specified in its charter)",
];
const filing = save("filing.pdf", await makePdf([drawRows(COVER.map((line) => [line]))]));

function startPool(options: ReaderPoolOptions) {
  const pool = new ReaderPool(options);
  onTestFinished(() => pool.close());
  return pool;
}

it("reads, identifies and analyses a report, and passes on a refusal", async () => {
  const names = [{ name: "IMAGINARY HARBOUR CORP", kind: "legal" as const }];
  const pool = startPool({ size: 1 });
  const prepared = await pool.prepare([filing], { given: {} }, [{ market: "US", stockCode: "IMGH", names }]);
  expect(JSON.parse(new TextDecoder().decode(prepared.parts[0]))).toMatchObject({
    pages: [{ number: 1, text: COVER.join("\n") }],
  });
  expect(prepared).toMatchObject({
    pageCount: 1,
    header: { market: "US", stockCode: "IMGH", reportType: "2024a4" },
    analysis: { figures: [] },
  });
  await expect(pool.prepare([save("notes.txt", "Notes")], { given: {} })).rejects.toMatchObject({
    fields: ["market", "stockCode"],
  });
  await expect(pool.read([save("empty.pdf", "")])).rejects.toSatisfy(
    (error) => error instanceof Refusal && /is empty/.test(error.message),
  );
});

describe.skipIf(process.platform === "win32")("a file that stops its reader", () => {
  /** Reading a named pipe waits for ever in a native thread, as a hung PDF does. */
  function pipe(name: string) {
    const path = filing.replace("filing.pdf", name);
    execFileSync("mkfifo", [path]);
    return path;
  }
  const readers = () =>
    execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,args="], { encoding: "utf8" })
      .split("\n")
      .map((line) => line.trim().split(/ +/))
      .filter(
        ([, parent, ...command]) => Number(parent) === process.pid && command.join(" ").includes("reader-process"),
      )
      .map(([pid]) => Number(pid));

  it("is named when it hangs, its process ends, and the next file is read", async () => {
    const pool = startPool({ size: 1, timeoutMs: 3000 });
    const hung = expect(pool.read([pipe("hangs.pdf")])).rejects.toThrow("hangs.pdf: it took more than 3 seconds");
    expect((await pool.read([filing])).pages).toHaveLength(1);
    await hung;
    expect(readers()).toHaveLength(1);
    await pool.close();
    await expect.poll(readers, { timeout: 10_000 }).toEqual([]);
  });

  it("is named when it crashes, and the next file is read", async () => {
    const pool = startPool({ size: 1 });
    const path = pipe("crashes.pdf");
    const crashed = expect(pool.read([path])).rejects.toThrow("crashes.pdf: it crashed");
    const next = pool.read([filing]);
    await expect.poll(readers, { timeout: 10_000 }).toHaveLength(1);
    for (const pid of readers()) process.kill(pid, "SIGKILL");
    await crashed;
    expect((await next).pages).toHaveLength(1);
  });
});
