import type { BalanceRole } from "./balance-vocabulary.ts";
import { agrees, between, computed, isFound, leadsTo, type Reading, type Row, read, withRole } from "./rows.ts";

type BalanceRow = Row<BalanceRole>;

/** `footed`: no total of liabilities is printed, and the two sides' totals agree. */
export type BalanceCheck = "balanced" | "footed" | "unbalanced" | "unchecked";

export interface Balance {
  check: BalanceCheck;
  hasMinorities: boolean;
  readings: Record<"total_assets" | "total_liabilities" | "total_equity", Reading>;
}

interface Totals {
  assets?: BalanceRow;
  liabilities?: BalanceRow;
  claims?: BalanceRow;
  equity?: BalanceRow;
  /** Minority interests that `equity` leaves out. */
  minority?: BalanceRow;
}

const isBare = ({ key }: Row): boolean => key === "" || key === "total";

function findEquity(rows: BalanceRow[]): Pick<Totals, "equity" | "minority"> {
  const named = withRole(rows, "equity", "ownersEquity").at(-1);
  const minority = withRole(rows, "minority").findLast(({ value }) => value !== 0);
  const [netAssets] = withRole(rows, "netAssets");
  if (!named) return { equity: netAssets };
  if (!minority || minority.at < named.at) return { equity: named };
  const sum = between(rows, minority)[0];
  const total = [sum && isBare(sum) ? sum : undefined, netAssets].find(
    (row) => row && leadsTo(named, between(rows, named, sum), row) && row.value !== named.value,
  );
  return total ? { equity: total } : { equity: named, minority };
}

function findTotals(rows: BalanceRow[]): Totals {
  const last = between(rows).at(-1);
  // Some issuers leave both sides' totals unnamed; under a net assets layout such twins are something else.
  const twin =
    last &&
    isBare(last) &&
    withRole(rows, "netCurrent", "assetsLessCurrent", "netAssets").length === 0 &&
    between(rows, undefined, last).some((row) => row.value === last.value && (row.role === "assets" || isBare(row)));
  const [named] = withRole(rows, "assets");
  const feet = withRole(rows, "claims");
  const claims = feet.find(({ value }) => value === named?.value) ?? feet[0] ?? (twin ? last : undefined);
  const above = between(rows, undefined, claims);
  const unnamed = above.find((row) => isBare(row) && row.value === claims?.value);
  const assets = named ?? (unnamed && { ...unnamed, label: unnamed.label || "(total of the assets)" });
  return {
    assets,
    claims: assets && claims,
    liabilities: withRole(above, "liabilities")[0],
    ...findEquity(assets ? above : rows),
  };
}

/** The heading that opens the equity section. */
function equityHeading(rows: BalanceRow[], from: BalanceRow, equity: BalanceRow): BalanceRow | undefined {
  const opens = ({ isHeading, role, key }: BalanceRow): boolean =>
    isHeading && role !== "mezzanine" && /equity|deficit|权益/.test(key) && !/liabilit|负债/.test(key);
  return rows.slice(from.at, equity.at).find(opens);
}

const verdict = (holds: boolean): BalanceCheck => (holds ? "balanced" : "unbalanced");

/** Whichever identity the layout prints both sides of. */
function checkBalance(rows: BalanceRow[], { assets, liabilities, claims, equity, minority }: Totals): BalanceCheck {
  if (assets && claims && !agrees(assets.value, claims.value, [assets])) return "unbalanced";
  if (!equity) return "unchecked";
  const owned = equity.value + (minority?.value ?? 0);
  if (assets && liabilities) {
    const opening = equityHeading(rows, liabilities, equity);
    const mezzanine = between(rows, liabilities, equity).filter(
      ({ at, role, key }) =>
        role === "mezzanine" ||
        /preferred|优先股/.test(key) ||
        (at < (opening?.at ?? 0) && role !== "minority" && role !== "netAssets"),
    );
    return verdict(leadsTo({ ...equity, value: owned + Math.abs(liabilities.value) }, mezzanine, assets));
  }
  const [netAssets] = withRole(rows, "netAssets");
  if (netAssets && netAssets !== equity) return verdict(agrees(netAssets.value, owned, [netAssets]));
  const [lessCurrent] = withRole(rows, "assetsLessCurrent");
  const longTerm = withRole(rows, "longTerm").at(-1);
  if (lessCurrent && longTerm)
    return verdict(agrees(lessCurrent.value, owned + Math.abs(longTerm.value), [lessCurrent]));
  return claims ? "footed" : "unchecked";
}

function readLiabilities(rows: BalanceRow[], { assets, liabilities, equity, minority }: Totals): Reading {
  if (liabilities) return read({ ...liabilities, value: Math.abs(liabilities.value) }, "");
  const missing = "The balance sheet prints no total of liabilities";
  if (!assets?.value || !equity?.value)
    return { reason: `${missing}, nor both total assets and total equity to work it out from.` };
  // What is listed among the liabilities or just after them, but is not one: redeemable shares, a minority outside equity.
  const opening = equityHeading(rows, assets, equity);
  const outside = between(rows, assets, opening).filter(
    ({ role, key }) => opening && (role === "minority" || /preferred/.test(key)),
  );
  const standing = [...withRole(between(rows, assets), "mezzanine"), ...outside, ...(minority ? [minority] : [])].find(
    ({ value }) => value !== 0,
  );
  if (standing)
    return {
      reason: `${missing}, and "${standing.label}" stands between liabilities and equity.`,
      page: standing.page,
    };
  return computed(assets, -1, equity);
}

export function readBalance(rows: BalanceRow[]): Balance {
  const totals = findTotals(rows);
  const { assets, claims, equity, minority } = totals;
  const check = checkBalance(rows, totals);
  const hasMinorities = withRole(rows, "minority").some(({ value }) => value !== 0);
  const total_assets = read(
    assets,
    "The balance sheet prints no total of assets; a net assets layout has only subtotals.",
  );
  if (check === "unbalanced") {
    const withheld = {
      reason: "Assets do not equal liabilities plus equity as read, so a row may be misread.",
      page: assets?.page,
    };
    const confirmed = assets && claims && agrees(assets.value, claims.value, [assets]);
    const readings = {
      total_assets: confirmed ? total_assets : withheld,
      total_liabilities: withheld,
      total_equity: withheld,
    };
    return { check, hasMinorities, readings };
  }
  const total_equity =
    equity && minority
      ? computed(equity, 1, minority)
      : read(equity, "The balance sheet has no line that could be recognised as total equity.");
  const readings = { total_assets, total_liabilities: readLiabilities(rows, totals), total_equity };
  return { check, hasMinorities, readings };
}

/** The balance sheet's cash line. One with an unusual name counts if the cash flow statement closes on its amount. */
export function readCash(rows: BalanceRow[], closing?: Reading): Reading {
  const assets = between(rows, undefined, withRole(rows, "assets")[0]);
  const closes = (row: BalanceRow): boolean => isFound(closing) && row.value === closing.value;
  const lines = withRole(assets, "cash").filter(({ amount }) => amount?.decimal);
  const exact = lines.filter(({ key }) => /equivalent|等[价值同]/.test(key));
  const candidates = exact.length > 0 ? exact : lines;
  const apart = exact.length === 0 && assets.some(({ key, value }) => key === "cashequivalents" && value !== 0);
  const row =
    withRole(assets, "totalCash")[0] ??
    (candidates.length === 1 && !apart ? candidates[0] : undefined) ??
    assets.find((other) => /cash|bank|现金|银行|货币资金/.test(other.key) && closes(other));
  return read(
    row,
    "The balance sheet has no single line for cash and cash equivalents; the cash flow statement gives the closing balance.",
  );
}
