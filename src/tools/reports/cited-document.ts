import type { CitedDocument } from "../../core/citation.ts";
import type { StoredDocument } from "../../core/document.ts";
import { readerUrl } from "../../library/reader-links.ts";
import type { ToolContext } from "../define/define-tool.ts";

/** What a data set keeps of a document that it cites. `company` is the name to show, in the data's language. */
export function citedDocument(context: ToolContext, company: string, document: StoredDocument): CitedDocument {
  const { kind, reportType, title, sourceUrl } = document;
  return { company, kind, reportType, title, sourceUrl, readerUrl: readerUrl(context, document) };
}
