// An HTML filing has no geometry that a layout could record, so a page is found in it by its text. Only letters and
// digits are compared, since reading a filing moves spaces and drops the dots that lead to a number.

/** How many letters of the filing may stand between two lines of a page, in case reading it left some out. */
const MAX_GAP = 400;
/** The share of a page's letters that must be found for the place to be that page. */
const MIN_SHARE_FOUND = 0.9;
/** A page whose longest line is printed more often than this is mostly found among the first of them. */
const MAX_CANDIDATES = 2000;

/** A footnote mark that the filing sets as `<sup>1</sup>` is `¹` in the page's text. */
const RAISED_DIGIT = /[⁰¹²³⁴-⁹]/g;

export function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, "").replace(RAISED_DIGIT, (digit) => digit.normalize("NFKC"));
}

/** The index in `text` of each UTF-16 unit of `lettersOf(text)`. */
export function letterOffsets(text: string): number[] {
  return [...text.matchAll(/[\p{L}\p{N}]/gu)].flatMap(({ 0: letter, index }) =>
    letter.length > 1 ? [index, index + 1] : [index],
  );
}

interface Alignment {
  /** Where each line starts among the filing's letters. */
  starts: (number | undefined)[];
  found: number;
  skipped: number;
}

/** Places the lines after the anchor one by one going down, and those before it going up. */
function alignAround(filing: string, lines: string[], anchor: number, anchorStart: number): Alignment {
  const alignment: Alignment = { starts: [], found: 0, skipped: 0 };
  const place = (row: number, start: number, gap: number): void => {
    alignment.starts[row] = start;
    alignment.found += lines[row]?.length ?? 0;
    alignment.skipped += gap;
  };
  for (let row = anchor, from = anchorStart; row < lines.length; row++) {
    const line = lines[row] as string;
    const gap = filing.slice(from, from + MAX_GAP + line.length).indexOf(line);
    if (gap < 0) continue;
    place(row, from + gap, gap);
    from += gap + line.length;
  }
  for (let row = anchor - 1, to = anchorStart; row >= 0; row--) {
    const line = lines[row] as string;
    const from = Math.max(0, to - MAX_GAP - line.length);
    const at = filing.slice(from, to).lastIndexOf(line);
    if (at < 0) continue;
    place(row, from + at, to - from - at - line.length);
    to = from + at;
  }
  return alignment;
}

/** Where each line of a page starts among the letters of a whole filing, or nothing when the page is not in it. */
export function findPage(filing: string, pageText: string): Alignment["starts"] | undefined {
  const lines = pageText.split("\n").map(lettersOf);
  const total = lines.join("").length;
  const longest = lines.reduce((a, b) => (b.length > a.length ? b : a));
  if (total === 0) return undefined;
  const candidates: Alignment[] = [];
  let start = filing.indexOf(longest);
  while (start >= 0 && candidates.length < MAX_CANDIDATES) {
    candidates.push(alignAround(filing, lines, lines.indexOf(longest), start));
    start = filing.indexOf(longest, start + 1);
  }
  const [best] = candidates.sort((a, b) => b.found - a.found || a.skipped - b.skipped);
  return best && best.found >= MIN_SHARE_FOUND * total ? best.starts : undefined;
}
