// The two tools that ChatGPT's deep research and company knowledge look for, under their fixed names and shapes.
import { z } from "zod";
import { placeUrl } from "../../core/citation.ts";
import type { Company } from "../../core/company.ts";
import { displayName } from "../../core/company-names.ts";
import { documentName, documentTitle, type StoredDocument } from "../../core/document.ts";
import { quote, refuse } from "../../core/refusal.ts";
import { findDocument } from "../../library/documents.ts";
import { retryIfCopyChanged } from "../../library/lookup-error.ts";
import { readPages } from "../../library/pages.ts";
import { readerUrl } from "../../library/reader-links.ts";
import { searchQuestion } from "../../research/search-question.ts";
import { defineTool, type Tool, type ToolContext, type ToolResult } from "../define/define-tool.ts";

/** "doc_3f9a1c07b2de:56" is page 56 of that document. */
const PAGE_ID = /^(doc_[0-9a-f]{12}):([1-9]\d{0,3})$/;

const pageSchema = z.object({ id: z.string(), title: z.string(), url: z.string(), text: z.string() });
const searchSchema = z.object({ results: z.array(pageSchema) });
const fetchSchema = pageSchema.extend({ metadata: z.record(z.string(), z.string()) });

const answer = (structured: Record<string, unknown>): ToolResult => ({
  texts: [JSON.stringify(structured)],
  structured,
});

interface PageOf {
  company: Company;
  document: StoredDocument;
  page: number;
}

/** ChatGPT cites a result only when it has an address, so the source's stands in where reader links are off. */
function describePage(
  context: ToolContext,
  { company, document, page }: PageOf,
  text: string,
  keywords?: string[],
): z.infer<typeof pageSchema> {
  const link = readerUrl(context, document);
  return {
    id: `${document.id}:${page}`,
    title: `${displayName(company)} ${documentTitle(document)}, page ${page}`,
    url: link ? placeUrl(link, { page }, keywords) : (document.sourceUrl ?? ""),
    text,
  };
}

const search = defineTool({
  name: "search",
  title: "Search financial reports",
  description:
    "Find the pages of listed companies' reports and announcements that answer a question, in English or Chinese. " +
    "Name the company and the fiscal year. Read a result's whole page with fetch.",
  readOnly: true,
  idempotent: true,
  parameters: {
    query: z.string().max(1000).describe("A question. Example: What was 3M's capital expenditure in 2018?"),
  },
  output: searchSchema,
  async run({ query }, context) {
    const { keywords, fragments } = await searchQuestion(context.env, query);
    return answer({
      results: fragments.map((fragment) => describePage(context, fragment, fragment.content, keywords)),
    });
  },
});

const fetchPage = defineTool({
  name: "fetch",
  title: "Read a page",
  description:
    "Read the whole page that a search result's id names. Its metadata has the ids of the pages before and after it.",
  readOnly: true,
  idempotent: true,
  parameters: { id: z.string().max(100).describe("From search. Example: doc_3f9a1c07b2de:56") },
  output: fetchSchema,
  run: ({ id }, context) =>
    retryIfCopyChanged(async () => {
      const [, documentId = "", number] = PAGE_ID.exec(id.trim()) ?? [];
      const found = await findDocument(context.env, documentId);
      const page = Number(number);
      if (!found || page > found.document.pageCount) {
        refuse(
          `Parameter 'id' is ${quote(id)}, which is no page of a loaded document.`,
          "Call search, and copy a result's id exactly.",
        );
      }
      const { company, document } = found;
      const [read] = await readPages(context.env, document, page, 1);
      const metadata = {
        market: company.market,
        stockCode: company.stockCode,
        reportType: documentName(document),
        kind: document.kind,
        periodEnd: document.periodEnd,
        publishedOn: document.publishedOn,
        previousId: page > 1 ? `${document.id}:${page - 1}` : undefined,
        nextId: page < document.pageCount ? `${document.id}:${page + 1}` : undefined,
        warning: document.unreadablePages?.includes(page) ? "This page's text could not be read." : undefined,
      };
      const known = Object.fromEntries(Object.entries(metadata).filter(([, value]) => value !== undefined));
      return answer({ ...describePage(context, { company, document, page }, read?.text ?? ""), metadata: known });
    }),
});

export const researchTools: Tool[] = [search, fetchPage];
