import { addsUpTo, agrees, leadsTo, sumOf } from "../arithmetic.ts";
import { asCost, between, combine, type Reading, type Row, read, readSum, withRole } from "../rows.ts";
import { findSides, isSideTotal, type Sides } from "./sides.ts";
import type { BalanceRow } from "./vocabulary.ts";

/** `footed`: no total of liabilities is printed, and the two sides' totals agree. */
type BalanceCheck = "balanced" | "footed" | "unbalanced" | "unchecked";

export interface Balance {
  hasMinorities: boolean;
  sides: Sides;
  /** Whether the rows of the four sides add up to equity, which shows that none was lost. */
  areSidesProven: boolean;
  readings: Record<"total_assets" | "total_liabilities" | "total_equity" | "equity_attributable", Reading>;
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
    const below = between(rows, liabilities, equity);
    const redeemable = below.filter(({ role }) => role === "mezzanine");
    // Preferred shares stand inside equity at one issuer and above it at the next.
    const withPreferred = below.filter(({ role, key }) => role === "mezzanine" || /preferred|优先股/.test(key));
    const aboveEquity = below.filter(({ at, role }) => at < (opening?.at ?? 0) && role !== "netAssets");
    const claimed = { ...equity, value: owned + Math.abs(liabilities.value) };
    return verdict(
      [[], redeemable, withPreferred, aboveEquity].some((mezzanine) => addsUpTo(claimed, mezzanine, assets)),
    );
  }
  const [netAssets] = withRole(rows, "netAssets");
  if (netAssets && netAssets !== equity) return verdict(agrees(netAssets.value, owned, [netAssets]));
  const [lessCurrent] = withRole(rows, "assetsLessCurrent");
  const longTerm = withRole(rows, "nonCurrentLiabilities").findLast(isSideTotal);
  if (lessCurrent && longTerm)
    return verdict(agrees(lessCurrent.value, owned + Math.abs(longTerm.value), [lessCurrent]));
  return claims ? "footed" : "unchecked";
}

function readLiabilities(rows: BalanceRow[], { assets, liabilities, equity, minority }: Totals): Reading {
  if (liabilities) return read(asCost(liabilities));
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
  return combine([read(assets)], [read(equity)]);
}

/** "Common stock", "Share capital", 股本. */
const SHARE_CAPITAL = /commonstock|commonshares|ordinaryshares|sharecapital|paidincapital|股本|实收资本/;

/** Holders who may stand beside the minorities: "Perpetual capital securities". */
const OTHER_HOLDERS = /perpetual|otherequityinstrument|additionalequity|controlling|minority|永续|永久|其他权益工具/;

/** The equity of the parent's owners: its own line, or else total equity without the minorities inside it. */
function readOwnersEquity(rows: BalanceRow[], { equity, minority }: Totals, total: Reading): Reading {
  if (!equity) return total;
  if (minority) return read(equity);
  const firstCapital = between(rows, undefined, equity).find(({ key }) => SHARE_CAPITAL.test(key));
  const opening = rows.slice(0, equity.at).findLast(({ isHeading, role }) => isHeading && role === "equity");
  const start = Math.min(firstCapital?.at ?? equity.at, opening?.at ?? equity.at);
  const inside = between(rows, undefined, equity).filter(({ at }) => at >= start);
  const minorities = withRole(inside, "minority").filter(({ value }) => value !== 0);
  const [first] = minorities;
  const named = withRole(inside, "ownersEquity", "equity").findLast(({ at }) => at < (first?.at ?? Infinity));
  if (!first && !named) return total;
  const candidates = [named, between(inside, undefined, first).at(-1)];
  const isOthersShare = (row: BalanceRow): boolean =>
    row.role === "minority" ||
    row.value === 0 ||
    OTHER_HOLDERS.test(row.key) ||
    (first !== undefined && row.at > first.at);
  const owners = candidates.find((row) => {
    const others = between(inside, row, equity);
    return row && (row === named || row.parts) && others.every(isOthersShare) && addsUpTo(row, others, equity);
  });
  if (owners) return read({ ...owners, label: owners.label || "(total of the owners' equity)" });
  return first
    ? combine(
        [total],
        minorities.map((row) => read(row)),
      )
    : total;
}

export function readBalance(rows: BalanceRow[]): Balance {
  const totals = findTotals(rows);
  const { assets, claims, liabilities, equity, minority } = totals;
  const sides = findSides(rows, assets);
  const hasMinorities = withRole(rows, "minority").some(({ value }) => value !== 0);
  const assetTerms = [...sides.nonCurrentAssets.terms, ...sides.currentAssets.terms];
  const owed = [sides.currentLiabilities, sides.nonCurrentLiabilities].flatMap(({ terms }) =>
    terms.map((row) => ({ ...row, value: Math.sign(sumOf(terms)) * row.value })),
  );
  const areSidesProven =
    equity !== undefined &&
    assetTerms.length > 0 &&
    owed.length > 0 &&
    agrees(sumOf(assetTerms) - sumOf(owed), equity.value + (minority?.value ?? 0), [equity, ...assetTerms]);
  const described = { hasMinorities, sides, areSidesProven };

  if (checkBalance(rows, totals) === "unbalanced") {
    const withheld = {
      reason: "Assets do not equal liabilities plus equity as read, so a row may be misread.",
      page: assets?.page,
    };
    const total_assets = assets && claims && agrees(assets.value, claims.value, [assets]) ? read(assets) : withheld;
    const readings = {
      total_assets,
      total_liabilities: withheld,
      total_equity: withheld,
      equity_attributable: withheld,
    };
    return { ...described, readings };
  }
  const total_equity =
    equity && minority
      ? combine([read(equity), read(minority)])
      : read(equity, "The balance sheet has no line that could be recognised as total equity.");
  const noAssets = "The balance sheet prints no total of assets, and its subtotals as read do not add up to equity.";
  const readings = {
    total_assets: !assets && areSidesProven ? readSum(assetTerms) : read(assets, noAssets),
    total_liabilities: !assets && !liabilities && areSidesProven ? readSum(owed) : readLiabilities(rows, totals),
    total_equity,
    equity_attributable: readOwnersEquity(rows, totals, total_equity),
  };
  return { ...described, readings };
}
