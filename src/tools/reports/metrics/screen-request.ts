/** Reads the arguments of a screen, and refuses one that cannot give a sound answer. */
import { type Market, parseStockCode } from "../../../core/identifiers.ts";
import { type Fault, quote, Refusal, refuse } from "../../../core/refusal.ts";
import type { Env } from "../../../env.ts";
import { type Entry, keywordsNeeded, meaningOf } from "../../../figures/entries.ts";
import { parseCondition } from "../../../figures/formula/parse.ts";
import { FormulaError } from "../../../figures/formula/tokens.ts";
import { isSameKind, type Unit, unitName } from "../../../figures/formula/units.ts";
import { distinct } from "../../../figures/printed.ts";
import { comparesWith, printsPeriod } from "../../../figures/reports.ts";
import { type Criteria, withNamedFormulas } from "../../../figures/screen/judge.ts";
import { entriesOf, type Field, type Judged, type Screen } from "../../../figures/screen/screen.ts";
import { currencyKeyOf } from "../../../figures/screen/summary.ts";
import { LookupError } from "../../../library/lookup-error.ts";
import { readMarket } from "../../../library/market-figures.ts";
import { companyFaults, findNamedCompanies, type NamedCompanies } from "./companies.ts";
import { entryChecker, formulaFault } from "./problems.ts";

/** Each report's own index is read to count its pages. */
const MAX_COMPANIES_WITH_MENTIONS = 1000;
/** A name costs up to three of the 50 queries that D1 allows a request. */
const MAX_NAMES = 10;
const MAX_PROFILES_LISTED = 30;

export function readConditions(
  where: string[],
  entries: Entry[],
): { conditions: Criteria["conditions"]; faults: Fault[] } {
  const conditions: Criteria["conditions"] = [];
  const faults: Fault[] = [];
  for (const [index, text] of where.entries()) {
    try {
      const { left, comparison, right } = parseCondition(text);
      conditions.push({
        text,
        comparison,
        left: withNamedFormulas(left, entries),
        right: withNamedFormulas(right, entries),
      });
    } catch (error) {
      if (!(error instanceof FormulaError)) throw error;
      faults.push(formulaFault("where", index, text, error));
    }
  }
  return { conditions, faults };
}

/** The codes under which the named companies' documents are filed, and the names that mean no loaded company. */
export async function readStockCodes(
  env: Env,
  given: string[] | undefined,
  market: Market,
): Promise<{ stockCodes?: string[]; unknown: NamedCompanies["unknown"] }> {
  if (!given?.length) return { unknown: [] };
  const codes = given.map((text) => parseStockCode(text, market) ?? "");
  const { companies } = await readMarket(env, { market, stockCodes: codes, reportTypes: [], metrics: [] }, false);
  const loaded = companies.stockCodes;
  const others = given.filter((_, index) => !loaded.includes(codes[index] as string));
  const { found, unknown } = await findNamedCompanies(env, others.slice(0, MAX_NAMES), market, []);
  for (const stockCode of others.slice(MAX_NAMES)) {
    const error = `${quote(stockCode)} is not the code of a loaded company, and only ${MAX_NAMES} names are looked up in a call.`;
    unknown.push({ stockCode, fault: { error, suggestion: "Give its code, from searchCompanyInfo." } });
  }
  const named = found.flatMap(({ company, documents }) => [company, ...documents].map(({ stockCode }) => stockCode));
  if (loaded.length + named.length === 0) throw new Refusal(companyFaults(unknown, given));
  return { stockCodes: distinct([...loaded, ...named]), unknown };
}

/** An entry that is no formula may yet be a label with punctuation, which only the reports can tell. */
export function requireSoundFormulas({ entries }: Screen, { candidates }: Field): void {
  const isPrinted = (entry: Entry): boolean =>
    [...candidates.values()].some(({ reports }) => meaningOf(entry, reports));
  const faults = entries.flatMap((entry, index) =>
    entry.error && !isPrinted(entry) ? formulaFault("metrics", index, entry.text, entry.error) : [],
  );
  if (faults.length > 0) throw new Refusal(faults);
}

function commonest(values: (string | null | undefined)[]): string[] {
  const counts = new Map<string, number>();
  for (const value of values) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([value, count]) => `${value} (${count})`);
}

export function requireCandidates(screen: Screen, { companies, candidates }: Field): void {
  const { market, period, industry, region } = screen;
  if (companies.stockCodes.length === 0) throw new LookupError({ problem: "period not loaded", name: period, market });
  if (candidates.size > MAX_COMPANIES_WITH_MENTIONS && keywordsNeeded(entriesOf(screen)).length > 0) {
    refuse(
      `mentions() screens up to ${MAX_COMPANIES_WITH_MENTIONS} companies, and this screen has ${candidates.size}.`,
      "Narrow it with 'industry', 'region' or 'stockCodes', or search across companies with financialKeywordSearch.",
    );
  }
  if (candidates.size > 0) return;
  const asked = [
    { name: "industry", value: industry, known: commonest(companies.industries) },
    { name: "region", value: region, known: commonest(companies.regions) },
  ].filter(({ value }) => value !== undefined);
  const advice = asked.map(({ name, known }) =>
    known.length > 0
      ? `For '${name}' use words from: ${known.slice(0, MAX_PROFILES_LISTED).join("; ")}.`
      : `Leave '${name}' out: no loaded company list gives one.`,
  );
  refuse(
    `No loaded ${market} company has ${asked.map(({ name, value }) => `the ${name} ${quote(value)}`).join(" and ")}.`,
    advice.join(" "),
  );
}

/** A ranking or a condition that no company can be judged on is a mistake in the call. Another metric is only missing. */
export async function requireMeaning(env: Env, screen: Screen, judged: Judged[]): Promise<void> {
  if (judged.some(({ verdict }) => verdict.outcome === "matched")) return;
  const { market, period, entries } = screen;
  const reports = judged.flatMap(({ candidate }) => candidate.reports);
  if (
    !reports.some(
      (report) => report.reportType === period || comparesWith(report, period) || printsPeriod(report, period),
    )
  ) {
    throw new LookupError({ problem: "period not loaded", name: period, market });
  }
  const faultOf = entryChecker(env, reports, reports);
  const faults = [await faultOf(entries[0] as Entry, "metrics", 0)];
  for (const [index, side] of entriesOf(screen).slice(entries.length).entries()) {
    faults.push(await faultOf(side, "where", Math.floor(index / 2)));
  }
  const found = faults.filter((fault) => fault !== undefined);
  if (found.length > 0) throw new Refusal(found);
}

/** One label may be an amount per share in one company's statements, and a count of shares in another's. */
export function requireOneKind({ entries }: Screen, judged: Judged[]): void {
  let known: Unit | undefined;
  for (const { verdict } of judged) {
    const first = verdict.outcome === "matched" ? verdict.results[0] : undefined;
    if (first?.kind !== "value") continue;
    known ??= first.unit;
    if (isSameKind(known, first.unit)) continue;
    const names = [known, first.unit].map((unit) => unitName(unit) ?? "a plain number");
    refuse(
      `${quote(entries[0]?.name)} would rank different things: ${names.join(" and ")}.`,
      "Use a standard metric, or name the row's heading too, as in [Earnings per share > Basic].",
    );
  }
}

export function requireOneCurrency({ entries }: Screen, judged: Judged[]): void {
  const ranked = judged.map(({ verdict }) => {
    const first = verdict.outcome === "matched" ? verdict.results[0] : undefined;
    return first?.kind === "value" ? currencyKeyOf(first.unit) : undefined;
  });
  const uses = [
    { what: `${quote(entries[0]?.name)} would rank`, currencies: commonest(ranked) },
    {
      what: "'where' would hold one number against",
      currencies: commonest(judged.map(({ verdict }) => verdict.thresholdCurrency)),
    },
  ];
  const mixed = uses.find(({ currencies }) => currencies.length > 1);
  if (!mixed) return;
  refuse(
    `${mixed.what} amounts in different currencies, which are never converted: ${mixed.currencies.join(", ")}.`,
    `Set 'currency' to one of them, such as ${mixed.currencies[0]?.slice(0, 3)}, or use a ratio or a growth rate.`,
  );
}
