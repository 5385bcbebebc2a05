import type { Line } from "../line.ts";
import type { Tag } from "./xbrl-facts.ts";

/** The width of the grid that stands in for a printed page, in points. */
export const TEXT_WIDTH = 540;

export interface FlowLine extends Line {
  indent: number;
  /** The XBRL facts that the line prints. */
  tags: Tag[];
  /** Set where the filing places the line itself. */
  placedAt?: number;
}

export const PAGE_BREAK = "page break";

/** Stands for a picture or an empty sheet, so that a page with no text keeps its number. */
export const BLANK_PAGE = "blank page";

/** The content of a document or of one table cell, in reading order. */
export type Flow = (FlowLine | typeof PAGE_BREAK | typeof BLANK_PAGE)[];
