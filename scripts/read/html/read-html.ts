import { Parser } from "htmlparser2";
import type { Fact, Page } from "../../../src/reports/page.ts";
import { checkPageCount } from "../limits.ts";
import { toPage } from "../line.ts";
import { paginate } from "../paginate.ts";
import { type Flow, type FlowLine, PAGE_BREAK } from "./flow.ts";
import { FlowBuilder } from "./flow-builder.ts";
import type { Definitions } from "./xbrl-definitions.ts";
import { toFact } from "./xbrl-facts.ts";

/** Reads a filing's pages and inline XBRL facts. It adds its contexts and units to `definitions` for later parts. */
export function readHtml(html: string, definitions: Definitions): Page[] {
  const builder = new FlowBuilder(definitions);
  new Parser(builder, { recognizeSelfClosing: true }).end(html);
  const pages = paginate(splitAtBreaks(builder.flow));
  checkPageCount(pages.length);
  const hidden = builder.hiddenTags.filter((tag) => tag.attributes.name?.startsWith("dei:"));
  return pages.map((lines, index) => {
    const facts: Fact[] = index === 0 ? hidden.flatMap((tag) => toFact(tag, definitions) ?? []) : [];
    for (const [line, { tags }] of lines.entries()) {
      for (const tag of tags) {
        const fact = toFact(tag, definitions);
        if (fact) facts.push({ ...fact, line });
      }
    }
    return facts.length > 0 ? { ...toPage(lines), facts } : toPage(lines);
  });
}

/** Marks with no text between them are one break, since filings often mark a break in two ways at once. */
function splitAtBreaks(flow: Flow): FlowLine[][] {
  const stretches: FlowLine[][] = [[]];
  for (const item of flow) {
    if (item === PAGE_BREAK) stretches.push([]);
    else stretches.at(-1)?.push(item);
  }
  return stretches.filter((lines) => lines.length > 0);
}
