import type { Page } from "../../core/page.ts";
import type { StatementKind } from "../../core/table.ts";
import type { Line } from "../lines.ts";
import type { Title } from "./titles.ts";

const SIGNS: { kind: StatementKind; text: string; concepts: RegExp[] }[] = [
  {
    kind: "balance_sheet",
    text: "Balance sheet",
    concepts: [/:Assets$/, /:(?:LiabilitiesAndStockholdersEquity|EquityAndLiabilities)$/],
  },
  {
    kind: "income_statement",
    text: "Income statement",
    concepts: [/:(?:NetIncomeLoss|ProfitLoss)$/, /:(?:EarningsPerShareBasic|BasicEarningsLossPerShare)/],
  },
  {
    kind: "cash_flow",
    text: "Cash flow statement",
    concepts: [/UsedInOperatingActivities$/, /UsedInFinancingActivities$/],
  },
];

/** Where a filing's tags show each main statement, for one whose title is a picture or has unusual words. */
export function titlesFromTags(pages: Page[], lines: Line[]): Title[] {
  const names = pages.map(({ facts = [] }) =>
    facts.filter(({ line, dimensions }) => line !== undefined && !dimensions).map(({ name }) => name),
  );
  return SIGNS.flatMap(({ kind, text, concepts }) => {
    const page =
      1 + names.findIndex((onPage) => concepts.every((concept) => onPage.some((name) => concept.test(name))));
    const at = page > 0 ? lines.findIndex((line) => line.page === page) : -1;
    return at < 0 ? [] : { kind, text, at, scope: "consolidated", combined: false };
  });
}
