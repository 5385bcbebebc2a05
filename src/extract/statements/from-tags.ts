import { differenceInCalendarDays } from "date-fns/differenceInCalendarDays";
import type { StatementMetric } from "../../core/analysis.ts";
import type { Fact, Page } from "../../core/page.ts";
import type { Section } from "../outline/sections.ts";
import type { ColumnName } from "../tables/table.ts";
import type { Found } from "./rows.ts";

/** US GAAP and IFRS concepts, the best first. */
const CONCEPTS: Record<StatementMetric, string[]> = {
  revenue: [
    "RevenuesNetOfInterestExpense",
    "Revenues",
    "Revenue",
    "RegulatedAndUnregulatedOperatingRevenue",
    "SalesRevenueNet",
    "RevenueFromContractWithCustomerExcludingAssessedTax",
    "RevenueFromContractWithCustomerIncludingAssessedTax",
    "RevenueFromContractsWithCustomers",
  ],
  cost_of_revenue: [
    "CostOfRevenue",
    "CostOfSales",
    "CostOfGoodsAndServicesSold",
    "CostOfGoodsAndServiceExcludingDepreciationDepletionAndAmortization",
  ],
  operating_profit: ["OperatingIncomeLoss", "ProfitLossFromOperatingActivities"],
  rd_expense: [
    // Beside this one, the plain concept may be on acquired research alone.
    "ResearchAndDevelopmentExpenseExcludingAcquiredInProcessCost",
    "ResearchAndDevelopmentExpense",
    "ResearchAndDevelopmentExpenseSoftwareExcludingAcquiredInProcessCost",
  ],
  net_profit: ["ProfitLoss", "NetIncomeLoss"],
  net_profit_attributable: ["ProfitLossAttributableToOwnersOfParent", "NetIncomeLoss", "ProfitLoss"],
  basic_eps: [
    "EarningsPerShareBasic",
    "EarningsPerShareBasicAndDiluted",
    "BasicEarningsLossPerShare",
    "BasicAndDilutedEarningsLossPerShare",
  ],
  total_assets: ["Assets"],
  total_liabilities: ["Liabilities"],
  total_equity: [
    "StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest",
    "Equity",
    "StockholdersEquity",
  ],
  cash_and_equivalents: ["CashAndCashEquivalentsAtCarryingValue", "CashAndCashEquivalents", "Cash"],
  operating_cash_flow: ["NetCashProvidedByUsedInOperatingActivities", "CashFlowsFromUsedInOperatingActivities"],
};

/** Concepts that are the metric only in a group without minorities. */
const UNLESS_MINORITIES: Partial<Record<StatementMetric, string>> = {
  net_profit: "NetIncomeLoss",
  net_profit_attributable: "ProfitLoss",
  total_equity: "StockholdersEquity",
};
const ALSO_FOR_PARTS = /^(?:RevenueFromContract|SalesRevenue|CostOfGoods|Cash$)/;
const MINORITY_SHARE = /^(?:MinorityInterest$|(?:NetIncome|Profit)LossAttributableTo\w*Noncontrolling)/;
const DAYS_PER_MONTH = 30.4;
/** Retailers' periods of whole weeks differ from calendar months by up to this much. */
const SLACK_DAYS = 36;

interface PrintedFact extends Fact {
  concept: string;
  value: number;
  end: string;
  page: number;
}

export interface Tagged extends Found {
  currency: string;
  mayBePart: boolean;
  /** A total of revenue and other income, which yields to a printed line of revenue alone. */
  hasOtherIncome: boolean;
}

/** A statement's facts about the whole entity, by column. */
export type TaggedColumns = Record<ColumnName, PrintedFact[]>;

const currencyOf = ({ unit }: Fact): string => unit?.slice(0, 3) ?? "";

function printedFacts(pages: Page[], { body }: Section): PrintedFact[] {
  const printed = new Set(body.map(({ line }) => `${line.page}:${line.index}`));
  return [...new Set(body.map(({ line }) => line.page))].flatMap((page) =>
    (pages[page - 1]?.facts ?? []).flatMap((fact) => {
      const { name, value, end, unit, dimensions, line } = fact;
      const concept = /^(?:us-gaap|ifrs-full):(.*)/.exec(name)?.[1];
      const usable = printed.has(`${page}:${line}`) && /^[A-Z]{3}(?:\/|$)/.test(unit ?? "") && !dimensions?.length;
      return usable && concept && end && typeof value === "number" ? [{ ...fact, concept, value, end, page }] : [];
    }),
  );
}

export function taggedColumns(pages: Page[], section: Section, months: number): TaggedColumns {
  const instant = section.kind === "balance_sheet";
  const lasts = (from: string, to: string, length: number): boolean =>
    Math.abs(differenceInCalendarDays(to, from) - length * DAYS_PER_MONTH) <= SLACK_DAYS;
  const all = printedFacts(pages, section).filter(({ start, end }) =>
    start ? !instant && lasts(start, end, months) : instant,
  );
  // A convenience translation covers fewer periods than the currency of the accounts.
  const uses = (currency: string): number => all.filter((fact) => currencyOf(fact) === currency).length;
  const currency = [...new Set(all.map(currencyOf))].sort((a, b) => uses(b) - uses(a))[0];
  const facts = all.filter((fact) => currencyOf(fact) === currency);
  const latest =
    facts
      .map(({ end }) => end)
      .sort()
      .at(-1) ?? "";
  return {
    own: facts.filter(({ end }) => end === latest),
    comparative: facts.filter(({ end }) => lasts(end, latest, instant ? months : 12)),
  };
}

export function readFromTags(metric: StatementMetric, facts: PrintedFact[], section: Section): Tagged | undefined {
  const hasMinorities = facts.some(({ concept, value }) => value !== 0 && MINORITY_SHARE.test(concept));
  for (const concept of CONCEPTS[metric]) {
    const fact = facts.find((candidate) => candidate.concept === concept);
    if (!fact || (hasMinorities && concept === UNLESS_MINORITIES[metric])) continue;
    const row = section.body.find(({ line }) => line.page === fact.page && line.index === fact.line);
    const isCost = metric === "cost_of_revenue" || metric === "rd_expense";
    const value = isCost ? Math.abs(fact.value) : fact.value;
    return {
      value,
      page: fact.page,
      label: row?.label ?? "",
      currency: currencyOf(fact),
      mayBePart: concept === UNLESS_MINORITIES[metric] || ALSO_FOR_PARTS.test(concept),
      hasOtherIncome: metric === "revenue" && /and other income/i.test(row?.label ?? ""),
    };
  }
  return undefined;
}
