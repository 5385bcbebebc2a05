/** In points from the top left of the page as it is shown. */
export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface Glyph extends Box {
  character: string;
}

/** One of pdf.js's runs of text, with its matrix taken into the frame of the page as it is shown. */
export interface TextRun {
  text: string;
  matrix: number[];
  width: number;
  /** The width of a character in a font like the run's own, in any unit. */
  measure(character: string): number;
}

// In font sizes, from the baseline.
const ASCENT = 0.85;
const DESCENT = 0.2;
/** The tangent of the steepest baseline that still counts as level. */
const MAX_SLOPE = 0.1;

/** Two PDF engines agree on a page's characters, but not on its spaces, dashes and full-width forms. */
export function comparable(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\s\p{C}\p{M}]/gu, "")
    .replace(/[\p{Pd}−]/gu, "-");
}

/** The characters of the runs that read upright. pdf.js gives only a run's width, which is shared out among them. */
export function uprightGlyphs(runs: TextRun[]): Glyph[] {
  const glyphs: Glyph[] = [];
  for (const { text, matrix, width, measure } of runs) {
    const [alongX = 0, alongY = 0, , upY = 0, x = 0, baseline = 0] = matrix;
    if (alongX <= 0 || Math.abs(alongY) > MAX_SLOPE * alongX) continue;
    const size = Math.abs(upY);
    const characters = [...text];
    const scale = width / characters.reduce((sum, character) => sum + measure(character), 0);
    let left = x;
    for (const printed of characters) {
      const box = { left, right: left + measure(printed) * scale };
      for (const character of comparable(printed).split("")) {
        glyphs.push({ character, ...box, top: baseline - ASCENT * size, bottom: baseline + DESCENT * size });
      }
      left = box.right;
    }
  }
  return glyphs;
}
