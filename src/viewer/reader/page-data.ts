import type { Span } from "../../core/citation.ts";
import type { Page } from "../../core/page.ts";

/** The file that holds a page, when it is one that the browser can draw. */
export interface OriginalPage {
  kind: "pdf" | "html";
  url: string;
  size: number;
  /** From 1, within this file. A document may be made of several. */
  page: number;
}

/** What the server embeds in a reader page for its script. */
export interface PageData extends Pick<Page, "text" | "layout"> {
  /** What to light, in reading order. No span runs over two cells. */
  spans: Span[];
  original?: OriginalPage;
}

/** `unplaced` means that the original is shown, but the page or the cited text was not found in it. */
export type Outcome = "shown" | "unplaced";

/** Shows one original, a page at a time. */
export interface OriginalView {
  /** At a `zoom` of 1 the page fits its pane. */
  show(data: PageData, page: number, zoom: number): Promise<Outcome>;
  close(): void;
}
