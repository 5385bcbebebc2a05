import { attachSigns } from "../signs.ts";
import { type Flow, type FlowLine, TEXT_WIDTH } from "./flow.ts";
import type { Style } from "./style.ts";
import type { Tag } from "./xbrl-facts.ts";

/** How a line is set, as its first word inherits it. */
export interface Setting {
  fontSize: number;
  /** The style of the nearest block. */
  block: Style;
  position: Style["position"];
}

export function paragraph(text: string, { fontSize, block, position }: Setting, tags: Tag[]): FlowLine {
  const width = Math.min(TEXT_WIDTH, (text.length * fontSize) / 2);
  const left = position?.left ?? (block.centred ? (TEXT_WIDTH - width) / 2 : block.indent);
  const cells = [{ text, left, right: left + width }];
  return { top: 0, size: fontSize, indent: block.indent, cells, tags, placedAt: position?.top };
}

/** Filings converted from print have no tables: they place each cell, and those at one height are a row. */
export function joinPlaced(row: Flow[number] | undefined, line: FlowLine): boolean {
  if (typeof row !== "object" || row.placedAt === undefined || line.placedAt === undefined) return false;
  const [last, next] = [row.cells.at(-1), line.cells[0]];
  if (!last || !next || next.left <= last.left || Math.abs(row.placedAt - line.placedAt) > line.size / 3) return false;
  row.cells.push(...attachSigns([...row.cells.splice(-1), next]));
  row.tags.push(...line.tags);
  return true;
}
