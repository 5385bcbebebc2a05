/** A run of text with its box, in points from the top left of the page as it is shown. */
export interface TextItem {
  text: string;
  x: number;
  y: number;
  width: number;
  height: number;
  fontName?: string;
  fontSize?: number;
  /** Clockwise degrees. */
  rotation?: number;
  /** Each word's own box, when the engine was asked for them. */
  words?: Pick<TextItem, "text" | "x" | "y" | "width" | "height">[];
}

export interface PdfPage {
  width: number;
  height: number;
  textItems: TextItem[];
  /** The box around all that the page draws, pictures included. An empty page has none. */
  contentBounds?: { width: number; height: number };
}

/** A page, counted from 1, and the clockwise angle at which its text is shown. */
export interface TurnedPage {
  page: number;
  angle: 0 | 90 | 180 | 270;
}

/** One open PDF. LiteParse's native and WebAssembly builds both give pages of this shape. */
export interface PdfEngine {
  /** Every page in order, some at a time, so that the raw text of a long file is never all in memory. */
  batches(): AsyncIterable<{ totalPages: number; pages: PdfPage[] }>;
  /** These pages again, in ascending order, each turned back by its angle, and with the box of every word. */
  readUpright(pages: TurnedPage[]): Promise<PdfPage[]>;
}

/** The LiteParse settings that reading relies on. */
export const LITEPARSE_OPTIONS = {
  ocrEnabled: false,
  quiet: true,
  outputFormat: "text",
  extractLinks: false,
  extractContentBounds: true,
  imageMode: "off",
  preserveVerySmallText: true,
} as const;
