import { Parser } from "htmlparser2";
import type { Page } from "../../../core/page.ts";
import { quote, refuse } from "../../../core/refusal.ts";
import { checkPageCount } from "../limits.ts";
import { toPage } from "../line.ts";
import { paginate } from "../paginate.ts";
import { BLANK_PAGE, type Flow, type FlowLine, PAGE_BREAK } from "./flow.ts";
import { FlowBuilder } from "./flow-builder.ts";
import type { FactCollector } from "./xbrl-facts.ts";

/** Reads a filing's pages from the parts of its text, and hands its inline XBRL tags to `facts`. */
export function readHtml(parts: Iterable<string>, facts: FactCollector): Page[] {
  const builder = new FlowBuilder(facts);
  const parser = new Parser(builder, { recognizeSelfClosing: true });
  for (const part of parts) parser.write(part);
  parser.end();
  const pages = paginate(splitAtBreaks(builder.flow)).map((lines) => {
    const page = toPage(lines);
    for (const [line, { tags }] of lines.entries()) for (const tag of tags) facts.addPrinted(tag, page, line);
    return page;
  });
  if (pages.length === 1) checkNotErrorPage(pages[0] as Page);
  return pages;
}

/** Marks with nothing between them are one break, since filings often mark a break in two ways at once. */
function splitAtBreaks(flow: Flow): FlowLine[][] {
  const stretches: FlowLine[][] = [];
  let lines: FlowLine[] | undefined;
  for (const item of flow) {
    if (item === PAGE_BREAK) lines = undefined;
    else {
      if (!lines) {
        lines = [];
        checkPageCount(stretches.push(lines));
      }
      if (item !== BLANK_PAGE) lines.push(item);
    }
  }
  return stretches;
}

/** "Your Request Originates from an Undeclared Automated Tool", as EDGAR answers. */
const EDGAR_REFUSAL = /^.*(?:undeclared automated tool|request rate threshold).*/im;
/** "403 Forbidden" or "Page not found". */
const STATUS_HEADING =
  /^(?:error )?(?:[45]\d\d\W+)?(?:access denied|forbidden|(?:page |file )?not found|bad gateway|service unavailable)$/im;

function checkNotErrorPage({ text }: Page): void {
  const top = text.slice(0, 300);
  const heading = (EDGAR_REFUSAL.exec(top) ?? STATUS_HEADING.exec(top))?.[0];
  if (heading) refuse(`The file is a web server's error page: ${quote(heading)}.`, "Download the report again.");
}
