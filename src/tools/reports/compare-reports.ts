import { z } from "zod";
import {
  type ComparedChapter,
  compareChapters,
  type Incomparable,
  MAX_CHAPTER_PAGES,
} from "../../compare/compare-chapters.ts";
import { countChanges, type Passage, sizeOf, textOf } from "../../compare/passages.ts";
import { redlineUrl } from "../../compare/redline-link.ts";
import { documentName, parseDocumentName, type StoredDocument } from "../../core/document.ts";
import { compareReportTypes } from "../../core/identifiers.ts";
import { quote, refuse } from "../../core/refusal.ts";
import type { Env } from "../../env.ts";
import { type CompanyDocuments, findCompanyDocuments, requireDocument } from "../../library/catalog.ts";
import { type FoundDocument, findDocument } from "../../library/documents.ts";
import { CopyChanged, retryIfCopyChanged } from "../../library/lookup-error.ts";
import { tokenCost } from "../../search/text/token-cost.ts";
import { defineTool } from "../define/define-tool.ts";
import { describeCompany, howToLoad } from "../explain-lookup.ts";
import { optionalMarket, reportType, reportTypeFaults, stockCode } from "./parameters.ts";

const TOKENS_PER_REPLY = 3800;
/** A sentence is longer than this only where a page has no punctuation that we know. The redline has all of it. */
const MAX_TEXT_CHARACTERS = 1500;

/** By default the later one is the last annual report, and the earlier the full report of that kind before it. */
function chooseReports(
  env: Env,
  found: CompanyDocuments,
  from?: string,
  to?: string,
): [StoredDocument, StoredDocument] {
  const named = (text?: string): StoredDocument | undefined =>
    text ? requireDocument(found, parseDocumentName(text) as string) : undefined;
  const [givenFrom, givenTo] = [named(from), named(to)];
  const period = (givenTo ?? givenFrom)?.reportType?.slice(4) ?? "a4";
  const alike = found.documents.filter(
    (each) => each.isBest && each.kind === "periodic_report" && each.reportType?.endsWith(period),
  );
  const later = givenTo ?? alike.at(-1);
  const earlier =
    givenFrom ?? alike.findLast(({ reportType = "" }) => compareReportTypes(reportType, later?.reportType ?? "") < 0);
  if (earlier && later && earlier !== later) return [earlier, later];
  const loaded = found.documents.filter(({ isBest, kind }) => isBest && kind === "periodic_report").map(documentName);
  refuse(
    `There are not two such reports of ${describeCompany(found.company)} to compare.`,
    `Set 'from' and 'to' to two that are loaded: ${loaded.join(", ")}. ${howToLoad(env, found.company.market)}`,
  );
}

function refuseSection(section: string, { problem, name, chapters }: Incomparable): never {
  const titles = chapters.map(({ title }) => title).join("; ");
  const readInstead = "Read the pages with getFinancialReportPages, or compare a table with getFinancialTable.";
  if (problem === "too long")
    refuse(`${titles} of ${name} has over ${MAX_CHAPTER_PAGES} pages, the limit.`, readInstead);
  if (chapters.length === 0) refuse(`No chapters were found in ${name}.`, readInstead);
  const cause = problem === "several chapters" ? "means several chapters" : "is no chapter";
  refuse(`Parameter 'section' is ${quote(section)}, which ${cause} of ${name}.`, `Use one of: ${titles}.`);
}

function describeChange({ change, from, to }: Passage): object {
  const cut = (text: string): string =>
    text.length > MAX_TEXT_CHARACTERS ? `${text.slice(0, MAX_TEXT_CHARACTERS).toWellFormed()}…` : text;
  return {
    change,
    text: cut(textOf(change === "removed" ? from : to)),
    before: change === "changed" ? cut(textOf(from)) : undefined,
    fromPage: from[0]?.page ?? null,
    toPage: to[0]?.page ?? null,
  };
}

/** The largest changes from `offset` on, as many as a reply holds. */
function largestChanges(passages: Passage[], offset: number): { changes: object[]; nextOffset?: number } {
  const sized = passages
    .filter(({ change }) => change !== "unchanged")
    .map((passage) => ({ passage, size: sizeOf(passage) }));
  const changes: object[] = [];
  let tokens = 0;
  for (const { passage } of sized.sort((a, b) => b.size - a.size).slice(offset)) {
    const change = describeChange(passage);
    tokens += tokenCost(JSON.stringify(change));
    if (tokens > TOKENS_PER_REPLY && changes.length > 0) return { changes, nextOffset: offset + changes.length };
    changes.push(change);
  }
  return { changes };
}

function describeChapter({ document, title, page, lastPage }: ComparedChapter): object {
  const unreadable = document.unreadablePages?.filter((number) => number >= page && number <= lastPage) ?? [];
  return {
    reportType: documentName(document),
    title,
    page,
    lastPage,
    unreadablePages: unreadable.length > 0 ? unreadable : undefined,
  };
}

async function withChapters(env: Env, { id }: StoredDocument): Promise<FoundDocument> {
  const found = await findDocument(env, id);
  if (!found) throw new CopyChanged();
  return found;
}

export const compareReports = defineTool({
  name: "compareReports",
  title: "Compare two reports",
  description:
    "What was added, removed or reworded in one chapter between two reports, largest first, with a redline page.",
  readOnly: true,
  idempotent: true,
  parameters: {
    stockCode: stockCode.describe("Code or name. Example: MMM"),
    section: z.string().max(200).describe("Item 1A, 管理层讨论与分析... Example: risk factors"),
    from: reportType.optional().describe("Example: 2023a4"),
    to: reportType.optional().describe("Default: the last two annual reports. Example: 2024a4"),
    offset: z.number().int().min(0).default(0).describe("Changes to skip. Example: 20"),
    market: optionalMarket,
  },
  check: ({ from, to }) => [...reportTypeFaults(from, "from"), ...reportTypeFaults(to, "to")],
  run: ({ section, offset, ...args }, context) =>
    retryIfCopyChanged(async () => {
      const { env } = context;
      const [from, to] = chooseReports(env, await findCompanyDocuments(env, args), args.from, args.to);
      const reports = await Promise.all([withChapters(env, from), withChapters(env, to)]);
      const comparison = await compareChapters(env, ...reports, section);
      if ("problem" in comparison) refuseSection(section, comparison);
      const result = {
        url: redlineUrl(context, from, to, section),
        from: describeChapter(comparison.from),
        to: describeChapter(comparison.to),
        counts: countChanges(comparison.passages),
        ...largestChanges(comparison.passages, offset),
      };
      return { texts: [JSON.stringify(result)] };
    }),
});
