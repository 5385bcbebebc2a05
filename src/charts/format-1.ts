/** Reads data stored in format 1, whose citations were display strings and whose units were only in axis names. */
import type { CitedDocument, Provenance } from "../core/citation.ts";
import { CITATION_WORDS } from "./citation-words.ts";
import type { Dataset, Language, Series } from "./model.ts";
import { withUnits } from "./with-units.ts";
import { languageOf } from "./words.ts";

interface WordedSource {
  /** "Example Tea 2024 Annual Report". */
  report: string;
  page: number;
  label: string;
  url?: string;
}

interface WordedCitation {
  /** One for a printed figure, the inputs of a computed one, and none for a gap. */
  sources: WordedSource[];
  note?: string;
}

type StoredSeries = Series & { citations?: (WordedCitation | null)[] };

/** "Example Tea" and "2024 Annual Report". */
const COMPANY_AND_TITLE = /^(.*) (\d{4}\D*)$/;

/** "Adding to 'reportTypes' fills in: 2024a4.", "Use one kind of reportType." */
const ADVICE = /(?<=\.) (?:Adding to|Use one kind|Compare margins) .*$/;

const documentId = ({ report }: WordedSource): string => `named:${report}`;

function documentOf({ report, url }: WordedSource): CitedDocument {
  const [, company = "", title = report] = COMPANY_AND_TITLE.exec(report) ?? [];
  return { company, kind: "periodic_report", title, sourceUrl: url?.replace(/#page=\d+$/, "") };
}

/** Format 1 kept no amounts of inputs, so a computed figure cites its first page and names the rest in its note. */
function provenanceOf({ sources, note }: WordedCitation, language: Language): Provenance {
  const [first] = sources;
  if (!first) return { kind: "missing", reason: note ?? "" };
  const words = CITATION_WORDS[language];
  const isOnFirstPage = ({ report, page }: WordedSource): boolean => report === first.report && page === first.page;
  const labels = sources.filter(isOnFirstPage).map(({ label }) => label);
  const elsewhere = sources
    .filter((source) => !isOnFirstPage(source))
    .map(({ report, page, label }) => `${words.place(report, words.pages([page]))} “${label}”`);
  return {
    kind: "printed",
    label: labels.join(words.separator),
    citation: { document: documentId(first), page: first.page },
    note: [...elsewhere, note].filter(Boolean).join(words.separator) || undefined,
  };
}

/** Stored data in today's form. Data that already has it is returned as it is. */
export function upgraded(data: Dataset): Dataset {
  const stored: StoredSeries[] = data.series;
  if (!stored.some(({ citations }) => citations)) return withUnits(data);
  const language = languageOf(data);
  const sources = stored.flatMap(({ citations = [] }) => citations.flatMap((citation) => citation?.sources ?? []));
  return {
    ...data,
    series: stored.map(({ citations, ...series }) => ({
      ...series,
      provenance: citations?.map((citation) => citation && provenanceOf(citation, language)),
    })),
    // Format 1 had no notes. A warning's first sentence is for the reader too, and the rest is advice to the caller.
    notes: data.warnings?.map((warning) => warning.replace(ADVICE, "")),
    documents: Object.fromEntries(sources.map((source) => [documentId(source), documentOf(source)])),
  };
}
