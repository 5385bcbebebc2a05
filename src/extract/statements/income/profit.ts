import { agrees, leadsTo, sumOf } from "../arithmetic.ts";
import { between, isCurrency, isUnreadable, type Reading, read, withRole } from "../rows.ts";
import { signsAfterTax } from "./tax.ts";
import { INCOME_VOCABULARY, type IncomeRow } from "./vocabulary.ts";

type Profit = Record<"net_profit" | "net_profit_attributable", Reading>;

const NO_LINE = "The income statement has no line that could be recognised as net profit.";
/** "Net income available to common shareholders". */
const AFTER_PREFERRED_DIVIDENDS = /common|ordinary|普通股/;
/** The heading over the shares of a result: "Attributable to:", 以下人士应占：. */
const ATTRIBUTION = /attributable|应占|归属/;
const both = (reading: Reading): Profit => ({ net_profit: reading, net_profit_attributable: reading });

/** The rows from profit before tax down to the per-share figures, whose labels repeat theirs. */
function bottomOf(rows: IncomeRow[]): IncomeRow[] {
  const from = withRole(rows, "beforeTax")[0]?.at ?? 0;
  const first = withRole(rows.slice(from), "net", "withMinorities", "owners")[0];
  const isPerShare = ({ role, unit }: IncomeRow): boolean =>
    role === "perShare" || (unit !== undefined && unit !== "%" && !isCurrency(unit));
  const until = rows.find((row) => isPerShare(row) && row.at > (first?.at ?? Infinity))?.at;
  let heading: IncomeRow | undefined;
  return rows.slice(from, until).map((row) => {
    const isPart = row.role === "partOfOperations" || (!row.role && row.key !== "");
    const opensHeading = row.isHeading && row.key !== "";
    const endsHeading = !row.isHeading && !isPart && row.role !== "minority";
    if (opensHeading) heading = row;
    else if (endsHeading) heading = undefined;
    // "Non-controlling interests" may head a line for each kind of them, or for each kind of operation.
    return isPart && !row.isHeading && heading?.role === "minority" ? { ...row, role: "minority" } : row;
  });
}

/** The minorities' shares of profit, leaving out their shares of comprehensive income, which may come first. */
function minoritiesOf(rows: IncomeRow[]): IncomeRow[] {
  const isOfComprehensive = (share: IncomeRow): boolean =>
    rows.findLast(({ at, isHeading, key }) => at < share.at && isHeading && ATTRIBUTION.test(key))?.role ===
    "comprehensive";
  const all = withRole(rows, "minority", "otherHolders");
  const shares = all.every(isOfComprehensive) ? all : all.filter((share) => !isOfComprehensive(share));
  const next = rows.find(({ at, role }) => role === "comprehensive" && at > (shares[0]?.at ?? 0));
  const ofProfit = shares.filter(({ at }) => at < (next?.at ?? Infinity));
  // Their share may be given for each kind of operation, and then in all.
  const last = ofProfit.at(-1);
  const parts = ofProfit.slice(0, -1);
  const arePartsOfLast = parts.length > 0 && parts.every(({ key }) => INCOME_VOCABULARY.partOfOperations.test(key));
  return last && arePartsOfLast && sumOf(parts) === last.value ? [last] : ofProfit;
}

/** Whether a profit follows from profit before tax. Undefined when the statement prints none. */
function followsFromTax(rows: IncomeRow[], total: IncomeRow): boolean | undefined {
  const beforeTax = withRole(between(rows, undefined, total), "beforeTax");
  return beforeTax.length === 0 ? undefined : beforeTax.some((row) => signsAfterTax(rows, row, total));
}

const MAX_CANDIDATES = 6;
const PROFIT_WORDS = /income|earnings|profit|loss|利润|溢利|盈利|亏损/;

/** The total and the owners' share that differ by the minorities', whatever order they are printed in. */
function findSplit(rows: IncomeRow[], minorities: IncomeRow[]): [total: IncomeRow, owners: IncomeRow] | undefined {
  const first = minorities[0] as IncomeRow;
  const unnamed = (row?: IncomeRow): IncomeRow[] => (row && !row.role ? [row] : []);
  const before = between(rows, undefined, first);
  const above = unnamed(before.findLast(({ role }) => role !== "owners"));
  const below = unnamed(between(rows, minorities.at(-1))[0]);
  const named = withRole(rows, "withMinorities", "net");
  const owners = withRole(rows, "owners");
  const earlier = named.filter(({ at }) => at < first.at);
  // Only one of the two may go unrecognised, or the signs would not tell which is the total.
  const pairings: [totals: IncomeRow[], shares: IncomeRow[]][] = [
    // The total comes first, and the owners' share before or after the minorities'.
    [
      earlier,
      [
        ...owners,
        ...named.filter(({ at }) => at > first.at),
        ...below.filter(({ key }) => PROFIT_WORDS.test(key)),
        ...above.filter(({ at, key }) => key && at > (earlier.at(-1)?.at ?? 0)),
      ],
    ],
    // The shares come first, and their total after them.
    [[...named, ...below], owners.filter(({ at }) => at < first.at)],
    // The total has an unusual name.
    [earlier.length > 0 ? [] : above.filter(({ key }) => PROFIT_WORDS.test(key)), [...owners, ...named]],
  ];
  const someShare = minorities.some(({ value }) => value !== 0);
  for (const [totals, shares] of pairings) {
    for (const total of totals.slice(0, MAX_CANDIDATES)) {
      const share = shares
        .slice(0, MAX_CANDIDATES)
        .find((row) => (row.value !== total.value) === someShare && leadsTo(row, minorities, total));
      if (share) return [total, share];
    }
  }
  return undefined;
}

/** The profit of the whole group, where no split among its owners shows which row that is. */
function findTotal(rows: IncomeRow[]): IncomeRow | undefined {
  const isDiscontinued = ({ key }: IncomeRow): boolean => /discontinued|终止经营/.test(key);
  const [first, ...later] = [...withRole(rows, "withMinorities"), ...withRole(rows, "net")];
  if (first) {
    // Under headings for continuing and discontinued operations, each part may be called "profit for the year".
    const addsDiscontinued = (row: IncomeRow): boolean =>
      rows.some((other) => other.at > first.at && other.at < row.at && isDiscontinued(other)) &&
      between(rows, first, row).some(({ value }) => value !== 0 && agrees(first.value + value, row.value, [row]));
    return later.find(addsDiscontinued) ?? first;
  }
  // Under other words, it is the result after tax when nothing else is.
  const [beforeTax, tax, after] = between(rows);
  const plain = after && !after.role && PROFIT_WORDS.test(after.key) && !/before|前/.test(after.key);
  const alone = withRole(rows, "owners").length === 0 && !rows.some(isDiscontinued);
  return plain && alone && beforeTax?.role === "beforeTax" && /tax|税/.test(tax?.key ?? "") ? after : undefined;
}

/** Net profit with and without minorities. `groupHasMinorities` is what the balance sheet shows under IFRS or CAS. */
export function readProfit(all: IncomeRow[], groupHasMinorities: boolean): Profit {
  const rows = bottomOf(all);
  const minorities = minoritiesOf(rows);
  // A share that takes in the holders of perpetual bonds is the owners' whole share, where one is printed.
  const proper = withRole(minorities, "minority").filter(({ value }) => value !== 0);
  const split = [proper, minorities].map((shares) => shares[0] && findSplit(rows, shares)).find(Boolean);
  if (split) return { net_profit: read(split[0], NO_LINE), net_profit_attributable: read(split[1], NO_LINE) };

  const [owners] = withRole(rows, "owners");
  const shared = minorities.some(({ value }) => value !== 0);
  const total = findTotal(rows) ?? (shared ? undefined : owners);
  if (!total) {
    // The minorities' share of discontinued operations may go unprinted, and then only the owners' parts add up.
    const parts = withRole(between(rows, minorities.at(-1), owners), "partOfOperations");
    const addsUp = owners && parts.length === 2 && leadsTo(parts[0] as IncomeRow, parts.slice(1), owners);
    return { net_profit: { reason: NO_LINE }, net_profit_attributable: read(addsUp ? owners : undefined, NO_LINE) };
  }
  if (isUnreadable(total)) return both(read(total));
  const follows = followsFromTax(rows, total);
  const afterMinorities = shared && total.at > (minorities[0] as IncomeRow).at;
  const unsplit = {
    reason: "The owners' and the minorities' shares could not be added up to net profit.",
    page: total.page,
  };
  if (afterMinorities) {
    const none = {
      reason: "The income statement prints no profit that includes minority interests.",
      inParts: true,
      page: total.page,
    };
    return { net_profit: none, net_profit_attributable: follows ? read(total, NO_LINE) : unsplit };
  }
  if (follows === false || (shared && !follows)) {
    return both({
      reason: "Net profit does not follow from the rows above it, so a row may be misread.",
      page: total.page,
    });
  }

  const net_profit = read(total, NO_LINE);
  if (owners && agrees(owners.value, total.value, []) && !shared)
    return { net_profit, net_profit_attributable: read(owners, NO_LINE) };
  const unexplained = owners?.value && !AFTER_PREFERRED_DIVIDENDS.test(owners.key);
  if (shared || unexplained) return { net_profit, net_profit_attributable: unsplit };
  if (groupHasMinorities && minorities.length === 0) {
    return {
      net_profit,
      net_profit_attributable: {
        reason: "The group has minority interests, but their share of profit was not found.",
        page: total.page,
      },
    };
  }
  return both(net_profit);
}
