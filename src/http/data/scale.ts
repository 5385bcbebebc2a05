/** The data page's unit switch. */
import type { DataSheet } from "../../charts/data/sheet.ts";
import { tidy } from "../../charts/format.ts";

/** Amounts of money and counts of shares. A percentage, an amount a share and a number with no unit are never scaled. */
export function isScalable(unit: string | undefined): boolean {
  return unit !== undefined && /^(?:[A-Z]{3}|shares)$/.test(unit);
}

export interface Scale {
  /** The power of ten that amounts are shown in. */
  exponent: number;
  /** Empty when the data has nothing to scale. */
  choices: number[];
}

/** The scale that was asked for, or else the largest at which no amount needs more than one decimal. */
export function chooseScale({ rows, words }: DataSheet, asked: string | null): Scale {
  const shown = rows.flatMap(({ values }) => values.flatMap((one) => (one?.value && isScalable(one.unit) ? one : [])));
  if (shown.length === 0) return { exponent: 0, choices: [] };
  const choices = Object.keys(words.scales).map(Number);
  const needsOneDecimalAtMost = (exponent: number): boolean =>
    shown.every(({ value }) => Number.isInteger(tidy(((value ?? 0) / 10 ** exponent) * 10)));
  const exponent = choices.find((choice) => String(choice) === asked) ?? choices.findLast(needsOneDecimalAtMost) ?? 0;
  return { exponent, choices };
}
