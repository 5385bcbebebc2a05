import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execaNode, type ResultPromise } from "execa";
import { PACKAGE_ROOT } from "../../../server/package.ts";

export const REPORT_TYPE = "2024a4";

const LINES = ["Revenue", "Cost of revenue", "Inventories", "Net profit", "Dividends paid", "Total assets", "Goodwill"];

/** FICTAA, FICTAB and so on. */
export function fictionalCodes(count: number): string[] {
  const letter = (index: number): string => String.fromCharCode(65 + (Math.floor(index) % 26));
  return Array.from({ length: count }, (_, index) => `FICT${letter(index / 26)}${letter(index)}`);
}

/** A word that is on every page of one revision and on no other. */
export function revisionMark(revision: number): string {
  return `revision${revision}x`;
}

/** Revisions differ in length, so that a page left over from an earlier one shows. */
export function pageCountOf(revision: number): number {
  return 120 + ((revision * 37) % 60);
}

/** Writes one text report for each code into a folder that `folio ingest` takes. */
export function writeReports(folder: string, codes: string[], revision: number): string {
  mkdirSync(folder, { recursive: true });
  for (const code of codes) {
    const pages = Array.from({ length: pageCountOf(revision) }, (_, page) => {
      const rows = Array.from({ length: 50 }, (_, row) => {
        const amount = ((page + 3) * (row + 7) * 1009).toLocaleString("en-US");
        return `${LINES[(page + row) % LINES.length]} of fictional segment ${row}    ${amount}    ${amount}`;
      });
      return [`Fictional company ${code}, ${revisionMark(revision)}, sheet ${page + 1}`, ...rows].join("\n");
    });
    writeFileSync(join(folder, `US_${code}_${REPORT_TYPE}.txt`), pages.join("\f"));
  }
  return folder;
}

/** Runs the real command line. A failure is a result, with `failed` and the output in `all`. */
export function folio(...args: string[]): ResultPromise<{ reject: false; all: true }> {
  return execaNode(join(PACKAGE_ROOT, "scripts/folio.mjs"), args, { nodeOptions: [], reject: false, all: true });
}

export async function mustRun(...args: string[]): Promise<void> {
  const { failed, all } = await folio(...args);
  if (failed) throw new Error(`folio ${args.join(" ")} failed:\n${all}`);
}
