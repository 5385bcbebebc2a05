import type { Market } from "../../../core/identifiers.ts";
import { anywhere } from "../../text.ts";
import { agrees, isTotalOf, sumOf, withoutParts } from "../arithmetic.ts";
import type { Readings } from "../from-rows.ts";
import { BARE_TOTAL, keyOf, wordingOf } from "../labels.ts";
import { asCost, between, combine, isFound, type Reading, read, readSum, withRole } from "../rows.ts";
import { readDebt } from "./debt.ts";
import { isSideTotal, type Side } from "./sides.ts";
import type { Balance } from "./totals.ts";
import { BALANCE_VOCABULARY, type BalanceRow } from "./vocabulary.ts";

const RECEIVABLES = wordingOf("accounts_receivable");
const PAYABLES = wordingOf("accounts_payable");
const PROPERTY = wordingOf("ppe");
/** What a label goes on to say of its own allowance or depreciation: ", net of allowances of $12 and $9". */
const DEDUCTION_REMARK =
  /(?:net)?(?:(?:netof|less|after)(?:an?|the)?(?:allowance|accumulated|reserve|provision|expectedcredit|doubtful)).*$/;
/** A row of its own that is deducted from the one above: "Less accumulated depreciation", 减：累计折旧. */
const DEDUCTION = anywhere("^(?:less)?(?:accumulated (?:depreciation|amorti|depletion)|allowance)|^累计折旧|^坏账准备");
/** "Trade and other receivables" stands in only where trade receivables have no line of their own. */
const WIDER = anywhere("other|notes|bills|其他|票据|^(?:total|net|current)* receivables|^应[收付]款项$");
const KIND_OF_INVENTORY = anywhere(
  "raw material|in process|in progress|finished|supplies|merchandise|parts|products|原材料|在产品|成品",
);
const NO_SIDES = "The balance sheet does not divide current from non-current items, as banks and insurers do not.";

const nameOf = ({ key }: BalanceRow): string => key.replace(DEDUCTION_REMARK, "") || key;
const isUnder = ({ section }: BalanceRow, wording: RegExp): boolean =>
  section !== undefined && wording.test(keyOf(section));

/** A line after what is deducted from it: the net row where one is printed, or else the difference. */
function readNet(rows: BalanceRow[], lines: BalanceRow[], isLine: (row: BalanceRow) => boolean): Reading | undefined {
  const last = lines.at(-1);
  if (!last) return undefined;
  const [deduction, net] = between(rows, last);
  if (!deduction || !DEDUCTION.test(deduction.key)) return read(last);
  if (net && agrees(last.value - Math.abs(deduction.value), net.value, [net])) {
    return read({ ...net, label: isLine(net) || !BARE_TOTAL.test(net.key) ? net.label : `${last.label}, net` });
  }
  return combine([read(last)], [read(asCost(deduction))]);
}

/** Trade receivables or payables. A line that holds them with accruals or prepayments is not theirs. */
function readTrade(rows: BalanceRow[], wording: RegExp, what: string, mention: RegExp): Reading {
  const isLine = (row: BalanceRow): boolean =>
    wording.test(nameOf(row)) || (/^trade(?:net)?$/.test(nameOf(row)) && isUnder(row, wording));
  const lines = rows.filter((row) => isLine(row) && !row.label.startsWith("其中"));
  const narrow = lines.filter((row) => !WIDER.test(nameOf(row)));
  const candidates = withoutParts(narrow.length > 0 ? narrow : lines);
  const [first] = candidates;
  const isGrossAndNet = first && DEDUCTION.test(between(rows, first)[0]?.key ?? "");
  if (candidates.length > 1 && !isGrossAndNet) {
    return {
      reason: `The balance sheet prints ${what} in several lines without a total.`,
      page: first?.page,
      inParts: true,
    };
  }
  const wider = rows.find(({ key }) => mention.test(key));
  const reason = wider
    ? `The balance sheet has no line for ${what} alone. The nearest is "${wider.label}", which can be asked for by its label.`
    : `The balance sheet has no line for ${what}.`;
  return readNet(rows, candidates, isLine) ?? { reason, page: wider?.page };
}

function readProperty(rows: BalanceRow[]): Reading {
  const isLine = (row: BalanceRow): boolean => PROPERTY.test(nameOf(row));
  const lines = rows.filter(isLine);
  const depreciation = rows.find(({ key }) => DEDUCTION.test(key) && /depreciation|折旧/.test(key));
  const none = { reason: "The balance sheet has no line for property, plant and equipment, net of depreciation." };
  if (!depreciation) {
    // Land, buildings and equipment may each have a line, and then only their total counts.
    const totals = withoutParts(lines);
    const whole = totals.filter(({ key }) => /propert|fixedassets|物业|固定资产/.test(key));
    const [only, ...others] = whole.length > 0 ? whole : totals;
    return only && others.length === 0 ? read(only) : none;
  }
  // Construction in progress may be added after the depreciation is taken off.
  const after = between(rows, depreciation).slice(0, 4);
  const net = after.findLast((row) => isLine(row) && (row.parts || row === after[0] || /net/.test(row.key)));
  const gross = between(rows, undefined, depreciation).at(-1);
  const isGrossTotal = gross && (gross.parts || /propert/.test(gross.key));
  if (net) return read(net);
  const name = gross?.label || (gross?.section ?? "Property");
  return (isGrossTotal && readNet(rows, [{ ...gross, label: name }], isLine)) || none;
}

function readInventory({ rows }: Side, all: BalanceRow[]): Reading {
  const lines = withoutParts(withRole(rows.length > 0 ? rows : all, "inventory"));
  const [line, ...others] = lines;
  if (line && others.length === 0) return read(line);
  const kinds = rows.filter((row) => isUnder(row, BALANCE_VOCABULARY.inventory) && KIND_OF_INVENTORY.test(row.key));
  const parts = line ? lines : kinds;
  const total = rows.at(-1);
  if (parts.length === 0 || (total && isTotalOf(total, withoutParts(rows.slice(0, -1))))) {
    return readSum(parts, "The balance sheet has no line for inventories.");
  }
  return { reason: "Inventories are printed in several lines without a total.", page: parts[0]?.page, inParts: true };
}

function readSide({ terms }: Side, isProven: boolean, what: string): Reading {
  const [first] = terms;
  if (!first) return { reason: NO_SIDES };
  const isPrinted = terms.length === 1 && isSideTotal(first);
  if (!isPrinted && !isProven) return { reason: `The balance sheet prints no total of ${what}.`, page: first.page };
  const sign = Math.sign(sumOf(terms)) || 1;
  return readSum(terms.map((row) => ({ ...row, value: sign * row.value })));
}

/** "Accumulated deficit" printed without brackets may be meant either way. */
function readRetainedEarnings(rows: BalanceRow[]): Reading {
  const lines = withoutParts(withRole(rows, "retainedEarnings"));
  const [row] = lines;
  const isUnsigned =
    row && row.value > 0 && !row.isEverNegative && !/earnings|profit|income|溢利|盈|利润|收益/.test(row.key);
  if (isUnsigned)
    return { reason: `"${row.label}" is printed without a sign, so its sign is not certain.`, page: row.page };
  const wider = between(rows).find(({ key }) => /retained|保留|留存/.test(key));
  return readSum(
    lines,
    wider
      ? `The balance sheet has no line for retained earnings alone. The nearest is "${wider.label}", which can be asked for by its label.`
      : "The balance sheet has no line for retained earnings; they may be a part of its reserves.",
  );
}

/** The single lines of the balance sheet, each looked for on its own side. */
export function readBalanceLines(rows: BalanceRow[], { sides, areSidesProven }: Balance, market: Market): Readings {
  const [total] = withRole(rows, "assets");
  const assets = between(rows, undefined, total);
  const orAll = ({ rows: own }: Side, all: BalanceRow[]): BalanceRow[] => (own.length > 0 ? own : all);
  const payables = readTrade(
    orAll(sides.currentLiabilities, between(rows, total)),
    PAYABLES,
    "accounts payable",
    /(?:accounts|trade).*payable|应付.*账款/,
  );
  return {
    accounts_receivable: readTrade(
      orAll(sides.currentAssets, assets),
      RECEIVABLES,
      "accounts receivable",
      /receivable|应收/,
    ),
    inventory: readInventory(sides.currentAssets, assets),
    current_assets: readSide(sides.currentAssets, areSidesProven, "current assets"),
    ppe: readProperty(assets),
    goodwill: read(withRole(assets, "goodwill")[0], "The balance sheet has no line for goodwill alone."),
    accounts_payable:
      isFound(payables) && sumOf(sides.currentLiabilities.terms) < 0
        ? { ...payables, value: -payables.value }
        : payables,
    current_liabilities: readSide(sides.currentLiabilities, areSidesProven, "current liabilities"),
    ...readDebt(rows, sides, market),
    retained_earnings: readRetainedEarnings(rows),
  };
}

/** The balance sheet's cash line. One with an unusual name counts if the cash flow statement closes on its amount. */
export function readCash(rows: BalanceRow[], closing?: Reading): Reading {
  const assets = between(rows, undefined, withRole(rows, "assets")[0]);
  const isClosingCash = (row: BalanceRow): boolean => isFound(closing) && row.value === closing.value;
  const lines = withRole(assets, "cash").filter(({ cell }) => cell);
  const exact = lines.filter(({ key }) => /equivalent|等[价值同]/.test(key));
  const candidates = exact.length > 0 ? exact : lines;
  const areEquivalentsApart =
    exact.length === 0 && assets.some(({ key, value }) => key === "cashequivalents" && value !== 0);
  const row =
    withRole(assets, "totalCash")[0] ??
    (candidates.length === 1 && !areEquivalentsApart ? candidates[0] : undefined) ??
    assets.find((other) => /cash|bank|现金|银行|货币资金/.test(other.key) && isClosingCash(other));
  return read(
    row,
    "The balance sheet has no single line for cash and cash equivalents; the cash flow statement gives the closing balance.",
  );
}
