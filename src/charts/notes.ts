/** What the person who opens a chart must know. The page, the pictures and the CSV all show these notes. */
import { categoriesOf, lengthOf } from "./dataset.ts";
import { gapsOf } from "./gaps.ts";
import type { Chart, Dataset, Language, Series } from "./model.ts";
import { currenciesOf, panelsOf } from "./panels.ts";
import { countedTwice } from "./rules/cautions.ts";
import { typeOf } from "./types/index.ts";
import { listOf, WORDS } from "./words.ts";

const MAX_GAP_NOTES = 5;
const MAX_PLACES_PER_NOTE = 6;

function addTo(groups: Map<string, string[]>, key: string, item: string): void {
  const group = groups.get(key) ?? [];
  group.push(item);
  groups.set(key, group);
}

function reasonAt({ provenance }: Series, index: number): string {
  const source = provenance?.[index];
  return source?.kind === "missing" ? source.reason : "";
}

/** The places of the gaps, by their reason. A category or a series that has no value at all is one place. */
function gapsByReason(panels: Dataset[], language: Language): Map<string, string[]> {
  const places = new Map<string, string[]>();
  const everySeries = panels.flatMap(({ series }) => series);
  const haveSameCategories =
    new Set(panels.map(lengthOf)).size === 1 &&
    panels.every(({ categories }) => categories[0] === panels[0]?.categories[0]);
  for (const panel of panels) {
    const categories = categoriesOf(panel);
    const gaps = gapsOf(panel.series);
    const peers = haveSameCategories ? everySeries : panel.series;
    for (const [row, series] of panel.series.entries()) {
      const labelsByReason = new Map<string, string[]>();
      for (const index of gaps[row] ?? []) {
        const [label, reason] = [categories[index] ?? "", reasonAt(series, index)];
        const isMissingInAll = peers.every((peer) => peer.values[index] === null && reasonAt(peer, index) === reason);
        if (!isMissingInAll) addTo(labelsByReason, reason, label);
        else if (series === peers[0]) addTo(places, reason, label);
      }
      for (const [reason, labels] of labelsByReason) {
        const where = listOf(labels, MAX_PLACES_PER_NOTE, language);
        addTo(places, reason, labels.length === series.values.length ? series.name : `${series.name} (${where})`);
      }
    }
  }
  return places;
}

/** Each reason is given once. With `namesEveryGap`, gaps that have no reason are named too. */
function gapNotes(panels: Dataset[], namesEveryGap: boolean, language: Language): string[] {
  const words = WORDS[language];
  const notes = [...gapsByReason(panels, language)]
    .filter(([reason]) => reason || namesEveryGap)
    .map(([reason, places]) => words.gap(listOf(places, MAX_PLACES_PER_NOTE, language), reason));
  return notes.length > MAX_GAP_NOTES ? [...notes.slice(0, MAX_GAP_NOTES - 1), words.moreGaps] : notes;
}

/**
 * The chart type's own notes, a warning if it adds a total to its parts, and the notes that came with the data.
 * They hold for any form of the chart, such as a workbook.
 */
export function dataNotesOf(chart: Chart): string[] {
  const { data, language } = chart;
  const type = typeOf(chart);
  const doubleCounts = type.addsUp ? countedTwice(data, language) : [];
  return [...(type.notes?.(data, language) ?? []), ...doubleCounts, ...(data.notes ?? [])];
}

/** The notes under a drawing. A sample's gaps are simply no observations, unless a report should have had them. */
export function notesOf(chart: Chart): string[] {
  const { data, language } = chart;
  const words = WORDS[language];
  const type = typeOf(chart);
  const panels = panelsOf(data, type);
  const scales = currenciesOf(data.series).length > 1 ? words.currencyPanels : words.unitPanels;
  return [
    ...(panels.length > 1 ? [scales] : []),
    ...dataNotesOf(chart),
    ...gapNotes(panels, type.takes === "table", language),
  ];
}

/** The notes and the source line for a chart given as text or as a table, where a blank needs no cross. */
export function footnotesOf(chart: Chart): string[] {
  const { data, language } = chart;
  const words = WORDS[language];
  return [
    ...(currenciesOf(data.series).length > 1 ? [words.unconverted] : []),
    ...dataNotesOf(chart),
    ...gapNotes(panelsOf(data, typeOf(chart)), false, language),
    ...(data.source ? [words.sourceLine(data.source)] : []),
  ];
}
