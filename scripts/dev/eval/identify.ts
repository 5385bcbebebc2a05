import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import pMap from "p-map";
import type { Company } from "../../../src/core/company.ts";
import { identifyDocument } from "../../../src/extract/identify/identify-document.ts";
import { Unidentified } from "../../../src/extract/identify/unidentified.ts";
import { readCompanyList } from "../../ingest/company-lists.ts";
import { ReaderPool } from "../../ingest/readers/pool.ts";
import { type ListedReport, readReportList } from "../../ingest/report-list.ts";
import { report } from "../shared/measure.ts";
import { isInSplit } from "./held-out.ts";
import type { EvalOptions } from "./options.ts";

const TARGET_PERCENT = 85;
const KEY_PARTS = ["market", "stockCode", "reportType"] as const;

async function readCompanies(folder: string): Promise<Company[]> {
  const names = existsSync(folder) ? await readdir(folder) : [];
  return (await Promise.all(names.map((name) => readCompanyList(join(folder, name))))).flat();
}

/** How many of a corpus's reports say what they are. Identification sees only their pages, never a file's name. */
export async function run({ corpus, split, verbose }: EvalOptions): Promise<void> {
  const listed = await readReportList(join(corpus, "reports.csv"));
  const items = listed.items.filter(({ claim }) => isInSplit(split, claim.stockCode ?? ""));
  const companies = await readCompanies(join(corpus, "companies"));
  const pool = new ReaderPool();
  async function judge({ path, claim }: ListedReport): Promise<"right" | "wrong" | "unsure"> {
    const { pages } = await pool.read([path]);
    try {
      const { header } = identifyDocument({ pages, companies });
      if (header.edition === "full" && KEY_PARTS.every((part) => header[part] === claim[part])) return "right";
      if (verbose) console.log(`  wrong: ${path}: ${JSON.stringify(header)}`);
      return "wrong";
    } catch (error) {
      if (!(error instanceof Unidentified)) throw error;
      if (verbose) console.log(`  unsure: ${path}: ${error.message}`);
      return "unsure";
    }
  }
  const verdicts = await pMap(items, judge, { concurrency: pool.size }).finally(() => pool.close());
  const [right = 0, wrong = 0] = ["right", "wrong"].map(
    (kind) => verdicts.filter((verdict) => verdict === kind).length,
  );
  report("identified", `${right} of ${items.length}`, {
    text: `at least ${TARGET_PERCENT}%`,
    met: 100 * right >= TARGET_PERCENT * items.length,
  });
  report("identified wrongly", String(wrong), { text: "none", met: wrong === 0 });
}
