import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import pMap from "p-map";
import type { Company } from "../../../src/core/company.ts";
import { isComplete } from "../../../src/extract/identify/settle.ts";
import { readCompanyList } from "../../ingest/company-lists.ts";
import { ReaderPool } from "../../ingest/readers/pool.ts";
import { readReportList } from "../../ingest/report-list.ts";
import { report } from "../shared/measure.ts";

const TARGET_PERCENT = 85;
const KEY_PARTS = ["market", "stockCode", "reportType"] as const;

async function readCompanies(folder: string): Promise<Company[]> {
  const names = existsSync(folder) ? await readdir(folder) : [];
  return (await Promise.all(names.map((name) => readCompanyList(join(folder, name))))).flat();
}

/** How many of a corpus's reports say what they are. Identification sees only their pages, never a file's name. */
export async function run({ corpus, verbose }: { corpus: string; verbose?: boolean }): Promise<void> {
  const { items } = await readReportList(join(corpus, "reports.csv"));
  const pool = new ReaderPool({ companies: await readCompanies(join(corpus, "companies")) });
  const judge = async ({ path, claim }: (typeof items)[number]): Promise<"right" | "wrong" | "unsure"> => {
    const { identity } = await pool.read([path]);
    const isWrong =
      identity.edition !== "full" || KEY_PARTS.some((part) => identity[part] && identity[part] !== claim[part]);
    const verdict = isWrong ? "wrong" : isComplete(identity) ? "right" : "unsure";
    if (verbose && verdict !== "right") console.log(`  ${verdict}: ${path}: ${JSON.stringify(identity)}`);
    return verdict;
  };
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
