import { raise } from "../characters.ts";
import type { TextItem } from "./engine.ts";

// PDFium joins a raised footnote number to the figure before it, so that 812¹ arrives as one run, "8121". The run's box
// gives it away: it is taller than its neighbours, and narrower than that many digits, which are all equally wide.

const NUMBER = /^\d[\d,.]*$/;
const NUMBER_ENDING_IN_DIGIT = /^[$(-]*\d[\d,.]*[)%]?\d$/;
const WELL_FORMED = /^[$(-]*(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?[)%]?$/;

// In digit widths.
const WIDTH_JITTER = 0.16;
/** A mark is set at half to five sixths of the size, so each of its digits saves this much. */
const MIN_SAVING = 0.15;
const MAX_SAVING = 0.54;
/** In points. */
const HEIGHT_JITTER = 0.06;
const MIN_SAMPLES = 2;

/** A run's width in digits, as most fonts set it. Chinese fonts give every sign the width of a digit. */
function digitWidths(text: string, isFixedPitch: boolean): number {
  if (isFixedPitch) return text.length;
  const count = (signs: RegExp): number => text.match(signs)?.length ?? 0;
  return count(/[\d$]/g) + 0.5 * count(/[,.]/g) + 0.6 * count(/[()-]/g) + 1.6 * count(/%/g);
}

interface Digits {
  width: number;
  isFixedPitch: boolean;
}

/** The width of a digit, when four in five of these numbers agree on it. */
function measureDigits(numbers: TextItem[]): Digits | undefined {
  if (numbers.length <= MIN_SAMPLES) return undefined;
  for (const isFixedPitch of [false, true]) {
    const widths = numbers.map((item) => item.width / digitWidths(item.text, isFixedPitch)).sort((a, b) => a - b);
    const width = widths[widths.length >> 1] as number;
    const fits = (item: TextItem): boolean =>
      Math.abs(item.width / width - digitWidths(item.text, isFixedPitch)) <= WIDTH_JITTER;
    if (numbers.filter(fits).length >= 0.8 * numbers.length) return { width, isFixedPitch };
  }
  return undefined;
}

/** The page's runs, with a footnote number that was joined to a figure set apart and raised again: "812 ¹". */
export function separateFootnoteMarks(items: TextItem[]): TextItem[] {
  const digitsByStyle = new Map<string, Digits | undefined>();
  const digitsLike = ({ fontName, height }: TextItem): Digits | undefined => {
    const style = `${fontName} ${height.toFixed(1)}`;
    if (!digitsByStyle.has(style)) {
      const isAlike = (other: TextItem): boolean =>
        other.fontName === fontName && Math.abs(other.height - height) <= HEIGHT_JITTER && NUMBER.test(other.text);
      digitsByStyle.set(style, measureDigits(items.filter(isAlike)));
    }
    return digitsByStyle.get(style);
  };
  // A mark raises the top of its run and leaves the foot where its neighbours have theirs.
  const footOf = ({ y, height }: TextItem): number => Math.round(y + height);
  const byFoot = new Map<number, TextItem[]>();
  for (const item of items) byFoot.get(footOf(item))?.push(item) ?? byFoot.set(footOf(item), [item]);
  const shortestBeside = (item: TextItem): TextItem =>
    (byFoot.get(footOf(item)) ?? []).reduce(
      (shortest, other) => (other.fontName === item.fontName && other.height < shortest.height ? other : shortest),
      item,
    );

  return items.map((item) => {
    const { text } = item;
    if (!NUMBER_ENDING_IN_DIGIT.test(text)) return item;
    const neighbour = shortestBeside(item);
    const isTaller = item.height > neighbour.height + HEIGHT_JITTER && item.height < 1.5 * neighbour.height;
    // A number that was squeezed into its cell is narrow too, but is no taller and reads well as it is.
    if (!isTaller && WELL_FORMED.test(text)) return item;
    const digits = digitsLike(isTaller ? neighbour : item);
    if (!digits) return item;
    const saved = digitWidths(text, digits.isFixedPitch) - item.width / digits.width;
    const markLength = [1, 2].find(
      (length) =>
        saved >= length * MIN_SAVING && saved <= length * MAX_SAVING && WELL_FORMED.test(text.slice(0, -length)),
    );
    if (!markLength) return item;
    return { ...item, text: `${text.slice(0, -markLength)} ${raise(text.slice(-markLength))}` };
  });
}
