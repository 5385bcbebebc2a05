import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execaNode, type ResultPromise } from "execa";
import type { Document } from "../../../../src/core/document.ts";
import { refuse } from "../../../../src/core/refusal.ts";
import { fileFromBytes, readFiles } from "../../../../src/extract/read/read-files.ts";
import { prepareDocument } from "../../../../src/loading/prepare-document.ts";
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
  return 40 + ((revision * 37) % 20);
}

/** In thousands of dollars. It tells which revision a figure or a table came from. */
export const revenueOf = (revision: number): number => 900_000 + revision;

interface ReportShape {
  revision: number;
  year?: number;
  pageCount?: number;
  form?: string;
  /** Further pages of risk factors, which come before the statement. */
  riskPages?: number;
}

const row = (label: string, ...amounts: number[]): string =>
  label.padEnd(60) + amounts.map((amount) => amount.toLocaleString("en-US").padStart(14)).join("");

/** A paragraph that is worded a little differently each year. */
const riskFactor = (number: number, year: number): string =>
  `\n${LINES[number % LINES.length]} may suffer if fictional supplier ${number} fails us again, as it did in ${year - 1}.\n` +
  `We could not replace its ${LINES[(number + year) % LINES.length]?.toLowerCase()} within ${number + 2} weeks, and our customers might leave us.`;

/** A 10-K with a cover, risk factors, an income statement on page 3, and then a table of notes on every page. */
export function reportText(code: string, shape: ReportShape): string {
  const { revision, year = 2024, pageCount = pageCountOf(revision), form = "10-K", riskPages = 0 } = shape;
  const heads = [
    "(In thousands of US dollars)",
    "Year Ended December 31,".padStart(88),
    `${year}`.padStart(74) + `${year - 1}`.padStart(14),
  ];
  const revenue = revenueOf(revision);
  const opening = [
    [`FORM ${form}`, "ANNUAL REPORT", `For the fiscal year ended December 31, ${year}`, `Fictional ${code}, Inc.`],
    [
      "PART I",
      "Item 1. Business",
      "We make fictional things.",
      "",
      "Item 1A. Risk Factors",
      ...LINES.map((_, at) => riskFactor(at, year)),
    ],
    ...Array.from({ length: riskPages }, (_, page) =>
      Array.from({ length: 20 }, (_, at) => riskFactor(page * 20 + at, year)),
    ),
    [
      "Item 8. Financial Statements and Supplementary Data",
      "",
      "CONSOLIDATED STATEMENTS OF INCOME",
      ...heads,
      row("Revenue", revenue, 800_000),
      row("Cost of revenue", 500_000, 450_000),
      row("Gross profit", revenue - 500_000, 350_000),
      row("General and administrative", 100_000, 90_000),
      row("Operating income", revenue - 600_000, 260_000),
      row("Provision for income taxes", 60_000, 50_000),
      row("Net income", revenue - 660_000, 210_000),
    ],
  ];
  const notes = Array.from({ length: pageCount - opening.length }, (_, page) => [
    `Note ${page + 1}. Fictional segments`,
    ...heads,
    ...Array.from({ length: 40 }, (_, at) => {
      const amount = (page + 3) * (at + 7) * 1009;
      return row(`${LINES[(page + at) % LINES.length]} of fictional segment ${at}`, amount, amount - 500);
    }),
  ]);
  return [...opening, ...notes]
    .map((lines) => [...lines, "", `This is ${revisionMark(revision)}.`].join("\n"))
    .join("\f");
}

export const fileNameOf = (code: string, year = 2024): string => `US_${code}_${year}a4.txt`;

/** Writes one text report for each code into a folder that `folio ingest` takes. */
export function writeReports(folder: string, codes: string[], revision: number, year?: number): string {
  mkdirSync(folder, { recursive: true });
  for (const code of codes) writeFileSync(join(folder, fileNameOf(code, year)), reportText(code, { revision, year }));
  return folder;
}

/** What the command makes of a text report, without the cost of starting it. */
export async function prepareReport(name: string, text: string): Promise<Document> {
  const bytes = Buffer.from(text);
  const read = await readFiles([fileFromBytes(name, bytes)], { openPdf: () => refuse("It is a PDF.", "Give text.") });
  const { header, analysis, pages } = prepareDocument(read, { given: {}, fileName: name }, []);
  const hash = createHash("sha256").update(bytes).digest("hex");
  const originals = read.files.map((file) => ({ ...file, hash, name, size: bytes.length }));
  return { header: { ...header, sourceHash: hash, originals }, analysis, pages };
}

/** Runs the real command line. A failure is a result, with `failed` and the output in `all`. */
export function folio(...args: string[]): ResultPromise<{ reject: false; all: true }> {
  return execaNode(join(PACKAGE_ROOT, "scripts/folio.mjs"), args, { nodeOptions: [], reject: false, all: true });
}

export async function mustRun(...args: string[]): Promise<void> {
  const { failed, all } = await folio(...args);
  if (failed) throw new Error(`folio ${args.join(" ")} failed:\n${all}`);
}
