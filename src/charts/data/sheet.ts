/** What the data page and its downloads all show. */
import type { CitedDocument } from "../../core/citation.ts";
import type { Dataset, Language } from "../model.ts";
import { languageOf } from "../words.ts";
import { type Grid, gridOf } from "./grid.ts";
import { DATA_WORDS, type DataWords } from "./words.ts";

export interface DataSheet extends Grid {
  title: string;
  /** With the caller's names for the value axes, which are often the only place for a unit. */
  subtitle: string;
  /** Notes, warnings and the caller's own source line. */
  notes: string[];
  documents: Record<string, CitedDocument>;
  language: Language;
  words: DataWords;
}

export function sheetOf(data: Dataset): DataSheet {
  const language = data.language ?? languageOf(data);
  const words = DATA_WORDS[language];
  // Data that states its language has each warning among its notes, in a reader's words and not the model's.
  const isNoted = (warning: string): boolean => data.notes?.some((note) => warning.startsWith(note)) ?? false;
  const warnings = data.language ? [] : (data.warnings ?? []).filter((warning) => !isNoted(warning));
  const source = data.source ? [words.labelled(words.source, data.source)] : [];
  return {
    ...gridOf(data, words),
    title: data.title || words.untitled,
    subtitle: [data.subtitle, ...(data.yAxisNames ?? [])].filter(Boolean).join(" · "),
    notes: [...new Set([...(data.notes ?? []), ...warnings, ...source])],
    documents: data.documents ?? {},
    language,
    words,
  };
}
