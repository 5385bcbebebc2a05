import { join } from "node:path";
import { execa } from "execa";
import pMap from "p-map";
import { ReaderPool } from "../../ingest/readers/pool.ts";
import { readReportList } from "../../ingest/report-list.ts";
import { report } from "../shared/measure.ts";
import { isInSplit } from "./held-out.ts";
import type { EvalOptions } from "./options.ts";

const NUMBER = /\d{1,3}(?:,\d{3})+(?:\.\d+)?/g;
const TARGET_PERCENT = 99.7;

const numbersOf = (line: string): string => line.match(NUMBER)?.join(" ") ?? "";
const lettersOf = (text: string): string => text.normalize("NFKC").replace(/\P{L}/gu, "");

/**
 * A row is a line of `pdftotext -layout` with two or more numbers and 2 to 60 letters before the first. It is right
 * when one of our lines on that page has exactly those numbers in that order, and the label's last four letters.
 */
export function scoreRows(reference: string, ours: string): { rows: number; missed: string[] } {
  const labelOf = (line: string): string => lettersOf(line.slice(0, line.search(NUMBER)));
  const rows = reference
    .split("\n")
    .filter((line) => numbersOf(line).includes(" ") && labelOf(line).length >= 2 && labelOf(line).length <= 60);
  const lines = ours.split("\n").map((line) => ({ numbers: numbersOf(line), letters: lettersOf(line) }));
  const isRight = (row: string): boolean => {
    const [numbers, ending] = [numbersOf(row), labelOf(row).slice(-4)];
    return lines.some((line) => line.numbers === numbers && line.letters.includes(ending));
  };
  return { rows: rows.length, missed: rows.filter((row) => !isRight(row)) };
}

/** How many of the table rows that `pdftotext -layout` shows in a corpus's PDFs come out whole and in order. */
export async function run({
  corpus,
  split,
  verbose,
}: Pick<EvalOptions, "corpus" | "split" | "verbose">): Promise<void> {
  const { items } = await readReportList(join(corpus, "reports.csv"));
  const paths = items
    .filter(({ claim }) => isInSplit(split, claim.stockCode ?? ""))
    .map((item) => item.path)
    .filter((path) => /\.pdf$/i.test(path));
  const pool = new ReaderPool();
  let [total, wrong] = [0, 0];
  const score = async (path: string): Promise<void> => {
    const reference = (await execa("pdftotext", ["-layout", path, "-"])).stdout.split("\f");
    for (const [index, page] of (await pool.read([path])).pages.entries()) {
      const { rows, missed } = scoreRows(reference[index] ?? "", page.text);
      total += rows;
      wrong += missed.length;
      if (verbose) for (const row of missed) console.log(`  ${path} page ${index + 1}: ${row.replace(/ +/g, " ")}`);
    }
  };
  await pMap(paths, score, { concurrency: pool.size }).finally(() => pool.close());
  if (total === 0) return report("table rows right", "the folder's PDFs have none");
  const percent = (100 * (total - wrong)) / total;
  report("table rows right", `${percent.toFixed(2)}% of ${total} in ${paths.length} PDFs`, {
    text: `at least ${TARGET_PERCENT}%`,
    met: percent >= TARGET_PERCENT,
  });
}
