/** A table as chart data: periods along the axis, a series for each row and head, and every point cited. */
import { citedTitle } from "../../../charts/citation.ts";
import type { Dataset, Language, Series } from "../../../charts/model.ts";
import type { CitedDocument, Provenance } from "../../../core/citation.ts";
import { namesTotal } from "../../../core/totals.ts";
import { rowsInFocus } from "../../../figures/tables/focus.ts";
import type { ResultColumn, ResultRow, ResultTable, SourcedTable } from "../../../figures/tables/model.ts";
import { compareColumns, isSamePeriod, measureKey } from "../../../figures/tables/periods.ts";
import { withAsides } from "./asides.ts";
import { periodName, TABLE_WORDS, type TableWords } from "./words.ts";

export interface Presentation {
  company: string;
  language: Language;
  documents: Record<string, CitedDocument>;
  restated: boolean;
  /** The words that the table was asked for in. */
  asked: string;
  areRowsChosen: boolean;
}

/** Where a column's values go: a category, and the series of one head. */
interface Slot {
  columnIndex: number;
  category: string;
  head?: string;
}

const MAX_TITLE_CHARACTERS = 120;
/** What a printed title says only because of where it stands. */
const TITLE_FRAMING = [
  // "(in millions)", which is untrue of a chart in whole units
  /\s*[(（][^()（）]*(?:millions|thousands|billions|['’]000|[千万萬亿億]元)[^()（）]*[)）]?/gi,
  // "The following table presents", "The table below sets forth"
  /(?<=^|: )The (?:following tables?|tables? below) (?:sets? (?:forth|out)|[a-z]+) (?!of )/g,
  // "is as follows", "consisted of the following"
  /,? (?:(?:is|are|was|were) (?:\w+ )?as follows|consist(?:s|ed)? of the following).*/gi,
  // "Note 10 - ", "2、" or "（1）"
  /^note \d+\W+|(?<=^| )(?:[\d一二三四五六七八九十]+、|（\d+）)\s*/gi,
];

function captionOf(title: string): string {
  const characters = [...TITLE_FRAMING.reduce((text, framing) => text.replace(framing, ""), title).trim()];
  return characters.slice(0, MAX_TITLE_CHARACTERS).join("") + (characters.length > MAX_TITLE_CHARACTERS ? "…" : "");
}

/** Gives a repeated name its count, so that `series_names` can pick each. */
function uniqueNamer(): (name: string) => string {
  const counts = new Map<string, number>();
  return (name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count > 1 ? `${name} (${count})` : name;
  };
}

/** One report's table for a single period, or for none, has its heads along the axis. */
function hasHeadsAcross({ printed, columns }: ResultTable): boolean {
  const [first] = columns;
  const isOnePeriod = columns.length > 1 && columns.every((column) => isSamePeriod(column, first as ResultColumn));
  return printed.length === 1 && (isOnePeriod || columns.every(({ periodEnd }) => !periodEnd));
}

function slotsOf(table: ResultTable, { language, documents }: Presentation): Slot[] {
  const unique = uniqueNamer();
  if (hasHeadsAcross(table)) {
    return table.columns.map(({ measure, head }, columnIndex) => ({
      columnIndex,
      category: unique(measure || head || "–"),
    }));
  }
  const inOrder = [...table.columns.entries()].sort(
    ([, a], [, b]) => Number(!a.periodEnd) - Number(!b.periodEnd) || compareColumns(a, b),
  );
  // The latest wording of a head stands for all of them.
  const heads = new Map(inOrder.map(([, { measure }]) => [measureKey(measure), measure]));
  return inOrder.map(([columnIndex, column]) => {
    const head = heads.get(measureKey(column.measure)) || undefined;
    // A column with no certain period goes under the name of its report, and is never given a period.
    const undated =
      table.printed.length > 1 ? citedTitle(documents[column.source.id] as CitedDocument, language) : head;
    const category = column.periodEnd ? periodName(column, TABLE_WORDS[language]) : (undated ?? "–");
    // A second column with the same period and head gets " (2)" after its head.
    const key = `${category}\n${head}`;
    const countSuffix = unique(key).slice(key.length);
    return { columnIndex, category, head: countSuffix ? `${head ?? ""}${countSuffix}`.trim() : head };
  });
}

function provenanceOf(row: ResultRow, columnIndex: number, restated: boolean, words: TableWords): Provenance | null {
  const shown = row.values[columnIndex];
  const change = row.restatements.get(columnIndex);
  const [own, other] = restated ? [change?.last, change?.first] : [change?.first, change?.last];
  const { label, value, unit, citation } = other?.value ?? {};
  const restatement = citation && { label: label ?? "", value: value ?? 0, unit, citation, isLater: !restated };
  if (!shown)
    return restatement ? { kind: "missing", reason: own?.hasRow ? words.dash : words.notPrinted, restatement } : null;
  return { kind: "printed", label: shown.label, citation: shown.citation, ...(restatement && { restatement }) };
}

function seriesOf(
  table: ResultTable,
  slots: Slot[],
  categories: string[],
  totals: Set<ResultRow>,
  presentation: Presentation,
): Series[] {
  const words = TABLE_WORDS[presentation.language];
  const { rows } = table;
  const labelOf = (row: ResultRow): string => row.label || words.total;
  const isRepeated = (row: ResultRow): boolean =>
    !row.label || rows.some((other) => other !== row && other.label === row.label);
  const names = rows.map((row) => (row.section && isRepeated(row) ? `${row.section} > ${labelOf(row)}` : labelOf(row)));
  const isPlainAmount = (head: string | undefined): boolean => measureKey(head ?? "") === "";
  const allHeads = [...new Set(slots.map(({ head }) => head))];
  // The plain amounts lead. `sort` cannot do this, since it puts `undefined` last whatever it is told.
  const heads = [...allHeads.filter(isPlainAmount), ...allHeads.filter((head) => !isPlainAmount(head))];
  const unique = uniqueNamer();

  return heads.flatMap((head) => {
    const ofHead = slots.filter((slot) => slot.head === head);
    const columnIndexes = categories.map(
      (category) => ofHead.find((slot) => slot.category === category)?.columnIndex ?? -1,
    );
    return rows.flatMap((row, index) => {
      const provenance = columnIndexes.map((at) => provenanceOf(row, at, presentation.restated, words));
      const unitAt = (at: number): string | undefined =>
        (row.values[columnIndexes[at] ?? -1] ?? provenance[at]?.restatement)?.unit;
      const units = [...new Set(provenance.flatMap((one, at) => (one ? [unitAt(at)] : [])))];
      const name = isPlainAmount(head) ? names[index] : `${names[index]} · ${head}`;
      const partsBelow = row.parts.map((part) => rows.indexOf(part)).filter((at) => at > index);
      return units.map((unit) => ({
        name: unique(units.length > 1 && unit ? `${name} (${unit})` : `${name}`),
        values: columnIndexes.map((columnIndex, at) =>
          unitAt(at) === unit ? (row.values[columnIndex]?.value ?? null) : null,
        ),
        unit,
        provenance: provenance.map((one, at) => (unitAt(at) === unit ? one : null)),
        section: row.section,
        isTotal: totals.has(row) || (heads.length > 1 && namesTotal(head)) || undefined,
        tableRow: { index, label: labelOf(row), ...(partsBelow.length > 0 && { partsBelow }) },
        head,
      }));
    });
  });
}

export function toDataset(
  table: ResultTable,
  totals: Set<ResultRow>,
  notes: string[],
  presentation: Presentation,
): Dataset {
  const { company, language, restated, asked, areRowsChosen } = presentation;
  const words = TABLE_WORDS[language];
  const slots = slotsOf(table, presentation);
  const categories = [...new Set(slots.map(({ category }) => category))];
  const latest = table.printed.at(-1) as SourcedTable;
  const documents = Object.fromEntries(
    table.printed.map(({ source }) => [source.id, presentation.documents[source.id] as CitedDocument]),
  );

  const focus = areRowsChosen
    ? undefined
    : new Set(rowsInFocus(table, totals, asked).map((row) => table.rows.indexOf(row)));
  const [firstColumn] = table.columns;
  const onlyPeriod = hasHeadsAcross(table) && firstColumn?.periodEnd ? periodName(firstColumn, words) : undefined;
  const basis = restated ? words.asLastReported : words.asFirstReported;
  const report = citedTitle(documents[latest.source.id] as CitedDocument, language);
  return {
    title: words.title(company, captionOf(latest.table.title) || words.untitled(latest.table.page)),
    subtitle: table.printed.length > 1 ? basis : (onlyPeriod ?? report),
    categories,
    categoryKind: hasHeadsAcross(table) ? "names" : "periods",
    series: withAsides(seriesOf(table, slots, categories, totals, presentation), asked, focus),
    notes: notes.length > 0 ? notes : undefined,
    warnings: notes.length > 0 ? notes : undefined,
    language,
    documents,
  };
}
