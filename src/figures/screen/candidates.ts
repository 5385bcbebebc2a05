/** The companies of a screen, with reports that hold bare amounts: enough to judge by, but not to cite. */
import type { Figure } from "../../core/figure.ts";
import { fold } from "../../core/fold.ts";
import { compareReportTypes } from "../../core/identifiers.ts";
import type { LoadedCompanies, MarketFigures } from "../../library/market-figures.ts";
import { type FiguresByMetric, ownReport, type Report } from "../reports.ts";

export interface BareReport extends Report {
  copy: number;
  /** Those of all the reports that were read with it. */
  amounts: MarketFigures["amounts"];
}

export interface Candidate {
  stockCode: string;
  /** Oldest first. */
  reports: BareReport[];
}

/** By stock code. The share classes of one issuer are one candidate, under the first of their codes. */
export type Candidates = Map<string, Candidate>;

export interface Profile {
  industry?: string;
  region?: string;
}

/** The folded words with a space on each side, so that a search can ask for the start or the end of one. */
const spacedWords = (text: string): string =>
  ` ${fold(text)
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()} `;

/** "医药" finds 医药制造业, and "pharma" Pharmaceutical Preparations. "CA" is a whole word, and does not find "Africa". */
function soughtText(wanted: string): string {
  const typed = spacedWords(wanted);
  if (/\p{sc=Han}/u.test(typed)) return typed.trim().replace(/[省市]$/, "");
  const isCode = /^ [a-z\d]{1,2} $/.test(typed);
  return isCode ? typed : typed.trimEnd();
}

/** Tests a company's industry or region. Answers are remembered, since a market has few of either. */
function matcher(wanted: string | undefined): (listed?: string | null) => boolean {
  if (wanted === undefined) return () => true;
  const sought = soughtText(wanted);
  const known = new Map<string, boolean>();
  return (listed) => {
    if (!listed) return false;
    if (!known.has(listed)) known.set(listed, spacedWords(listed).includes(sought));
    return known.get(listed) === true;
  };
}

/** The companies that fit the profile, and how many others might, since the lists give them no industry or region. */
export function chooseCandidates(
  { stockCodes, issuerIds, industries, regions }: LoadedCompanies,
  profile: Profile,
  leftOutCode?: string,
): { candidates: Candidates; unprofiled: number } {
  const [isInIndustry, isInRegion] = [matcher(profile.industry), matcher(profile.region)];
  const candidates: Candidates = new Map();
  const byIssuer = new Map<string, Candidate>();
  let unprofiled = 0;
  for (let index = 0; index < stockCodes.length; index++) {
    const stockCode = stockCodes[index] as string;
    if (stockCode === leftOutCode) continue;
    const issuerId = issuerIds[index];
    const industry = industries[index];
    const region = regions[index];
    if (!isInIndustry(industry) || !isInRegion(region)) {
      const mightFit = (!industry || isInIndustry(industry)) && (!region || isInRegion(region));
      if (mightFit) unprofiled++;
      continue;
    }
    const candidate = (issuerId && byIssuer.get(issuerId)) || { stockCode, reports: [] };
    if (issuerId) byIssuer.set(issuerId, candidate);
    candidates.set(stockCode, candidate);
  }
  return { candidates, unprofiled };
}

class BareFigures implements FiguresByMetric {
  constructor(
    private readonly copy: number,
    private readonly amounts: MarketFigures["amounts"],
  ) {}

  get(metric: string): Figure[] | undefined {
    return this.amounts.get(metric)?.figuresOf(this.copy);
  }

  has(metric: string): boolean {
    return this.amounts.get(metric)?.has(this.copy) === true;
  }

  values(): Figure[][] {
    return [...this.amounts.keys()].map((metric) => this.get(metric) ?? []);
  }
}

/** Gives each candidate the reports that were read for it. */
export function addReports(candidates: Candidates, { documents, amounts }: MarketFigures): void {
  for (const { reportType, copies, stockCodes, otherKinds, staleCopies } of documents) {
    for (let index = 0; index < copies.length; index++) {
      const copy = copies[index] as number;
      const candidate = candidates.get(stockCodes[index] as string);
      if (!candidate || ownReport(candidate.reports, reportType)) continue;
      const report: BareReport = {
        copy,
        amounts,
        id: "",
        name: reportType,
        reportType,
        kind: otherKinds.get(copy) ?? "periodic_report",
        isBest: true,
        isStale: staleCopies.has(copy),
        figures: new BareFigures(copy, amounts),
      };
      const { reports } = candidate;
      candidate.reports =
        reports.length === 0
          ? [report]
          : [...reports, report].sort((a, b) => compareReportTypes(a.reportType, b.reportType));
    }
  }
}
