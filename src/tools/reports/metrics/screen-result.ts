/** Ranks the companies that match a screen, and cites those that are shown. */
import { saveDataIfRoom } from "../../../charts/data/store.ts";
import { cautionsFor } from "../../../figures/cautions.ts";
import { columnOf, type MetricCell, readCells } from "../../../figures/cells.ts";
import { currencyOf } from "../../../figures/formula/units.ts";
import { type Gap, isValue, type Reading } from "../../../figures/reading.ts";
import { judge, type Result, reportingCurrency } from "../../../figures/screen/judge.ts";
import { citeCandidates, type Judged, type Screen } from "../../../figures/screen/screen.ts";
import { summarise } from "../../../figures/screen/summary.ts";
import type { Subject } from "../../../figures/subjects.ts";
import { shownValue } from "../../../figures/working.ts";
import type { ToolContext } from "../../define/define-tool.ts";
import { entryTitle, layOut } from "./dataset.ts";
import { unlessEmpty } from "./listing.ts";
import { notesOf } from "./notes.ts";
import { gapExplainer } from "./problems.ts";
import { warningsOf } from "./warnings.ts";
import type { Words } from "./words.ts";

/** Past this, undecided companies and missing figures are only counted. */
const MAX_REASONS = 20;

export interface Showing {
  size: number;
  isAscending: boolean;
  words: Words;
  /** Companies that were left out before any was judged, in the caller's words. */
  leftOut: { stockCode: string; reason: string }[];
  warnings: string[];
}

interface Match extends Pick<Judged, "candidate"> {
  results: Result[];
  key: number;
}

function matchesOf(judged: Judged[], isAscending: boolean): Match[] {
  const matches: Match[] = [];
  for (const { candidate, verdict } of judged) {
    if (verdict.outcome !== "matched" || verdict.results[0]?.kind !== "value") continue;
    const { value } = verdict.results[0];
    matches.push({ candidate, results: verdict.results, key: isAscending ? value : -value });
  }
  return matches;
}

/** Only those that may be shown are sorted. The sort is stable, so equal values stay in the order of their codes. */
function leading(matches: Match[], size: number): Match[] {
  const keys = new Float64Array(matches.map(({ key }) => key)).sort();
  const lastKey = keys[size - 1] ?? Number.POSITIVE_INFINITY;
  return matches
    .filter(({ key }) => key <= lastKey)
    .sort((a, b) => a.key - b.key)
    .slice(0, size);
}

function listCompany(subject: Subject, cells: MetricCell[]): object {
  const currency = reportingCurrency(subject.reports, cells[0]?.reading as Reading) ?? null;
  const currencies = cells.map(({ reading }) => (isValue(reading) && currencyOf(reading.unit)) || null);
  return {
    stockCode: subject.company.stockCode,
    stockName: subject.name,
    currency,
    values: cells.map(({ reading, entry }) => (isValue(reading) ? shownValue(reading, entry.metric) : null)),
    // Some issuers print their earnings per share in another currency than their statements.
    currencies: currencies.some((each) => each && each !== currency) ? currencies : undefined,
  };
}

export async function showScreen(
  context: ToolContext,
  screen: Screen,
  judged: Judged[],
  showing: Showing,
): Promise<object> {
  const { size, isAscending, words, leftOut } = showing;
  const { period, basis, entries, conditions } = screen;
  const readingOptions = { basis, restated: false };
  const matched = matchesOf(judged, isAscending);
  const shown = leading(matched, size);
  const undecided = judged.filter(({ verdict }) => verdict.outcome === "undecided");
  const named = undecided.slice(0, MAX_REASONS);

  const candidates = [...shown, ...named].map(({ candidate }) => candidate);
  const cited = await citeCandidates(context.env, screen, candidates, words.language === "zh" ? "chinese" : undefined);
  const subjects = shown.flatMap(({ candidate }) => cited.get(candidate) ?? []);
  const cells = readCells(subjects, [columnOf(period)], entries, readingOptions);
  const lacks = named.flatMap(({ candidate }) => {
    const verdict = judge(cited.get(candidate)?.reports ?? [], screen);
    return verdict.outcome === "undecided" ? { stockCode: candidate.stockCode, ...verdict } : [];
  });
  const blanks = cells.filter(({ reading }) => !isValue(reading)).slice(0, MAX_REASONS);
  const gaps = [...lacks.map(({ gap }) => gap), ...blanks.map(({ reading }) => reading as Gap)];

  const cautions = cautionsFor(cells, readingOptions);
  const warnings = [...showing.warnings, ...warningsOf(cautions)];
  const save = (first: MetricCell): ReturnType<typeof saveDataIfRoom> => {
    const { dataset } = layOut(cells, { readingOptions, words, context, isRanking: true });
    const narrowing = [screen.market, screen.industry, screen.region, ...conditions.map(({ text }) => text)];
    const notes = [
      words.screened(
        narrowing.filter((text) => text !== undefined),
        undecided.length,
      ),
      ...notesOf(cautions, cells, basis, words),
    ];
    const title = words.ranking(entryTitle(first, words), shown.length, matched.length, isAscending);
    return saveDataIfRoom(context, { ...dataset, title, notes, warnings: unlessEmpty(warnings) });
  };
  const [saved, explain] = await Promise.all([
    cells[0] && save(cells[0]),
    gapExplainer(context.env, gaps, [...cited.values()]),
  ]);
  return {
    data_id: saved?.dataId,
    url: saved?.url,
    screened: judged.filter(({ verdict }) => verdict.outcome !== "other_currency").length,
    matched: matched.length,
    companies: subjects.map((subject, index) =>
      listCompany(subject, cells.slice(index * entries.length, (index + 1) * entries.length)),
    ),
    summary: summarise(
      entries,
      matched.map(({ results }) => results),
    ),
    undecidedCount: undecided.length + leftOut.length,
    undecided: [
      ...leftOut,
      ...lacks.map(({ stockCode, about, gap }) => ({ stockCode, reason: `${about}: ${explain(gap, screen.market)}` })),
    ],
    missing: unlessEmpty(
      blanks.map(({ subject, entry, reading }) => ({
        stockCode: subject.company.stockCode,
        metric: entry.name,
        reason: explain(reading as Gap, screen.market),
      })),
    ),
    warnings: unlessEmpty([...warnings, ...(saved?.warnings ?? [])]),
    expires_at: saved?.expiresAt,
  };
}
