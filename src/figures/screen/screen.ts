/** Judges every company of a market on bare amounts. Only the few that are shown are read again with their places. */
import type { Script } from "../../core/company-names.ts";
import type { Market } from "../../core/identifiers.ts";
import { yearBefore } from "../../core/periods.ts";
import { SAMPLE_COMPANIES } from "../../core/samples.ts";
import type { Env } from "../../env.ts";
import { describeCopies } from "../../library/documents.ts";
import { readFigures } from "../../library/figures.ts";
import { CopyChanged } from "../../library/lookup-error.ts";
import { type LoadedCompanies, readMarket, readMarketFigures } from "../../library/market-figures.ts";
import { matchingPages } from "../../search/matching-pages.ts";
import {
  type Entry,
  expressionOf,
  keywordsNeeded,
  metricsNeeded,
  withEntrySettled,
  withRowsSettled,
} from "../entries.ts";
import { periodsOnBasis, periodsRead } from "../formula/periods-read.ts";
import { distinct } from "../printed.ts";
import type { Gap } from "../reading.ts";
import { isProvisional, ownReport } from "../reports.ts";
import { type Subject, toSubjects } from "../subjects.ts";
import { addReports, type Candidate, type Candidates, chooseCandidates, type Profile } from "./candidates.ts";
import { type Criteria, judge, type Verdict } from "./judge.ts";
import { replayingReader } from "./replay.ts";

export interface Screen extends Criteria, Profile {
  market: Market;
  stockCodes?: string[];
}

export interface Field {
  /** Every loaded company, before any is left out for its industry or region. */
  companies: LoadedCompanies;
  candidates: Candidates;
  unprofiled: number;
}

export interface Judged {
  candidate: Candidate;
  verdict: Verdict;
}

/** The metrics and both sides of each condition. */
export function entriesOf({ entries, conditions }: Pick<Criteria, "entries" | "conditions">): Entry[] {
  const sides = conditions.flatMap(({ text, left, right }) =>
    [left, right].map((expression) => ({ text, name: text, expression })),
  );
  return [...entries, ...sides];
}

function periodsOf(screen: Screen): string[] {
  return distinct(
    entriesOf(screen).flatMap((entry) => periodsRead(expressionOf(entry, []), screen.period, screen.basis)),
  );
}

/** A report prints the year before it too, so most screens need one report a company. Page counts need each period's. */
function firstReportTypes(screen: Screen): string[] {
  if (keywordsNeeded(entriesOf(screen)).length > 0) return periodsOf(screen);
  const { period, basis } = screen;
  const own = periodsOnBasis(period, basis).slice(0, 2);
  // The annual report's table of quarters wins over a subtraction, here as for one company.
  return basis === "quarter" && !period.endsWith("q1") ? distinct([...own, `${period.slice(0, 4)}a4`]) : own;
}

/** The reports that may print a period: its own, those of the next two years, and for a year end the next interims. */
function reportsPrinting(period: string): string[] {
  const nextYear = yearBefore(period, -1);
  const interims = period.endsWith("a4") ? ["q1", "h2", "q3"].map((kind) => nextYear.replace("a4", kind)) : [];
  return [period, nextYear, yearBefore(period, -2), ...interims];
}

/** A fictional sample is screened only when it is named, or while its market has no other company. */
function unwantedSample({ market, stockCodes }: Screen, companies: LoadedCompanies): string | undefined {
  if (stockCodes || companies.stockCodes.length === 1) return undefined;
  return SAMPLE_COMPANIES.find((sample) => sample.market === market)?.stockCode;
}

export async function readField(env: Env, screen: Screen): Promise<Field> {
  const { market, stockCodes, industry, region } = screen;
  const request = {
    market,
    stockCodes,
    reportTypes: firstReportTypes(screen),
    metrics: metricsNeeded(entriesOf(screen)),
  };
  const { companies, ...figures } = await readMarket(env, request, industry !== undefined || region !== undefined);
  const { candidates, unprofiled } = chooseCandidates(companies, screen, unwantedSample(screen, companies));
  addReports(candidates, figures);
  return { companies, candidates, unprofiled };
}

/** The screen, with each label in brackets meaning the same for all of its companies. */
export function withOneMeaning(screen: Screen, { candidates }: Field): Screen {
  const isPrinted = (key: string): boolean =>
    [...candidates.values()].some(({ reports }) => reports.some(({ figures }) => figures.has(key)));
  return {
    ...screen,
    entries: screen.entries.map((entry) => withEntrySettled(entry, isPrinted)),
    conditions: screen.conditions.map((condition) => ({
      ...condition,
      left: withRowsSettled(condition.left, isPrinted),
      right: withRowsSettled(condition.right, isPrinted),
    })),
  };
}

async function addMentions(env: Env, candidates: Candidate[], keywords: string[]): Promise<void> {
  const reports = candidates.flatMap((candidate) => candidate.reports);
  const described = await describeCopies(
    env,
    reports.map(({ copy }) => copy),
  );
  const pages = await matchingPages(
    env,
    [...described.values()].map(({ document }) => document),
    keywords,
  );
  for (const report of reports) report.mentions = pages.get(report.copy);
}

function mayGainFromOtherReports({ candidate, verdict }: Judged, period: string): boolean {
  if (verdict.outcome === "matched" && verdict.results.every(({ kind }) => kind === "value")) return false;
  let gaps: Gap[] = [];
  if (verdict.outcome === "undecided") gaps = [verdict.gap];
  else if (verdict.outcome === "matched") gaps = verdict.results.filter((result) => result.kind === "gap");
  if (gaps.length === 0) return false;
  const own = ownReport(candidate.reports, period);
  return !own || isProvisional(own) || gaps.some(({ cause }) => cause === "not_loaded" || cause === "half_yearly");
}

/** Reads other periods' reports only for the companies that the period's own report left without a figure. */
export async function judgeField(env: Env, screen: Screen, { candidates }: Field): Promise<Judged[]> {
  const all = distinct([...candidates.values()]);
  const keywords = keywordsNeeded(entriesOf(screen));
  if (keywords.length > 0) await addMentions(env, all, keywords);
  const readerOf = replayingReader(screen.period, screen.basis);
  const verdictOn = ({ reports }: Candidate): Verdict => judge(reports, screen, readerOf(reports));
  const judged = all.map((candidate) => ({ candidate, verdict: verdictOn(candidate) }));

  const open = judged.filter((each) => mayGainFromOtherReports(each, screen.period));
  if (open.length === 0) return judged;
  const unsettled = new Set(open.map(({ candidate }) => candidate));
  const stockCodes = [...candidates]
    .filter(([, candidate]) => unsettled.has(candidate))
    .map(([stockCode]) => stockCode);
  const alreadyRead = firstReportTypes(screen);
  const reportTypes = distinct(periodsOf(screen).flatMap(reportsPrinting)).filter(
    (type) => !alreadyRead.includes(type),
  );
  const metrics = metricsNeeded(entriesOf(screen));
  addReports(candidates, await readMarketFigures(env, { market: screen.market, reportTypes, metrics, stockCodes }));
  for (const each of open) each.verdict = verdictOn(each.candidate);
  return judged;
}

/** The same reports in full, so that their figures can be cited. A candidate without any is left out. */
export async function citeCandidates(
  env: Env,
  screen: Screen,
  candidates: Candidate[],
  script?: Script,
): Promise<Map<Candidate, Subject>> {
  const withReports = candidates.filter(({ reports }) => reports.length > 0);
  const bare = withReports.flatMap(({ reports }) => reports);
  const [described, figures] = await Promise.all([
    describeCopies(
      env,
      bare.map(({ copy }) => copy),
    ),
    readFigures(env, bare, metricsNeeded(entriesOf(screen))),
  ]);
  const companies = withReports.map(({ reports }) => {
    const found = reports.flatMap(({ copy }) => described.get(copy) ?? []);
    if (!found[0] || found.length < reports.length) throw new CopyChanged();
    return { company: found[0].company, documents: found.map(({ document }) => document) };
  });
  const subjects = toSubjects(companies, figures, script);
  return new Map(
    withReports.map((candidate, index) => {
      const subject = subjects[index] as Subject;
      for (const [at, report] of subject.reports.entries()) report.mentions = candidate.reports[at]?.mentions;
      return [candidate, subject];
    }),
  );
}
