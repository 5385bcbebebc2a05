/** Words and links for citations, in English and Chinese. Tooltips, tables, downloads and the data page share them. */
import { type Citation, type CitedAmount, type CitedDocument, type Provenance, placeUrl } from "../core/citation.ts";
import { splitReportType } from "../core/identifiers.ts";
import { CITATION_WORDS } from "./citation-words.ts";
import { exactNumber, withUnit } from "./format.ts";
import type { Dataset, Language } from "./model.ts";

type Documents = Dataset["documents"];

/** A piece of a line. With a `url`, it is a link. */
export interface Phrase {
  text: string;
  url?: string;
}

const WEB_ADDRESS = /^https?:\/\//i;

/** A document without its company: "2024 Annual Report", or "2024年年度报告". */
export function citedTitle({ kind, reportType, title }: CitedDocument, language: Language): string {
  const words = CITATION_WORDS[language];
  const fiscal = reportType === undefined ? undefined : splitReportType(reportType);
  if (fiscal && kind === "periodic_report") return words.report(fiscal.year, fiscal.period);
  if (fiscal && kind === "summary") return words.summaryOf(words.report(fiscal.year, fiscal.period));
  if (fiscal && kind === "earnings_release") return words.results(fiscal.year, fiscal.period);
  return title ?? words.kinds[kind];
}

/** "Example Tea 2024 Annual Report", or "示例茶业 2024年年度报告". */
export function citedName(document: CitedDocument, language: Language): string {
  const title = citedTitle(document, language);
  return title.includes(document.company) ? title : `${document.company} ${title}`.trim();
}

/** The reader at the cited place. Without a reader it is the published original, at that page if it is a PDF. */
export function citationUrl(citation: Citation, documents: Documents): string | undefined {
  const { readerUrl, sourceUrl } = documents?.[citation.document] ?? {};
  if (readerUrl && WEB_ADDRESS.test(readerUrl)) return placeUrl(readerUrl, citation);
  if (!sourceUrl || !WEB_ADDRESS.test(sourceUrl)) return undefined;
  const url = new URL(sourceUrl);
  if (/\.pdf$/i.test(url.pathname)) url.hash = `page=${citation.page}`;
  return url.href;
}

/** "Example Tea 2024 Annual Report, p. 61", with its link. */
export function citationPhrase(citation: Citation, documents: Documents, language: Language): Phrase {
  const words = CITATION_WORDS[language];
  const document = documents?.[citation.document];
  const pages = words.pages([citation.page]);
  return {
    text: document ? words.place(citedName(document, language), pages) : pages,
    url: citationUrl(citation, documents),
  };
}

/** Where a value comes from, a line for each thing to say: its place, or its formula and inputs, then any notes. */
export function provenanceLines(provenance: Provenance, documents: Documents, language: Language): Phrase[][] {
  const words = CITATION_WORDS[language];
  const place = (citation: Citation): Phrase => citationPhrase(citation, documents, language);
  const amountLine = (name: string, { value, unit, citation }: CitedAmount): Phrase[] => [
    { text: `${words.labelled(name, withUnit(exactNumber(value), unit))} · ` },
    place(citation),
  ];

  const lines: Phrase[][] = [];
  if (provenance.kind === "printed") {
    const { citation, label } = provenance;
    lines.push(label ? [place(citation), { text: ` “${label}”` }] : [place(citation)]);
  } else if (provenance.kind === "computed") {
    lines.push([{ text: words.labelled(words.computed, provenance.formula) }]);
    for (const input of provenance.inputs) {
      lines.push(amountLine(input.period ? `${input.label} (${input.period})` : input.label, input));
    }
  } else {
    const { reason, citation } = provenance;
    lines.push(citation ? [{ text: `${reason} ` }, place(citation)] : [{ text: reason }]);
  }
  const { restatement, note } = provenance;
  if (restatement) lines.push(amountLine(restatement.isLater ? words.restatedLater : words.firstReported, restatement));
  if (note) lines.push([{ text: note }]);
  return lines;
}

/** The same as one plain text, for a spreadsheet's cell. Each address follows its place. */
export function provenanceText(provenance: Provenance, documents: Documents, language: Language): string {
  return provenanceLines(provenance, documents, language)
    .map((line) => [line.map(({ text }) => text).join(""), ...line.flatMap(({ url }) => url ?? [])].join(" "))
    .join(CITATION_WORDS[language].separator);
}

/** The places that a value was read from: one for a printed value, and the inputs' for a computed one. */
export function citationsOf(provenance: Provenance | null | undefined): Citation[] {
  if (provenance?.kind === "printed") return [provenance.citation];
  return provenance?.kind === "computed" ? provenance.inputs.map(({ citation }) => citation) : [];
}
