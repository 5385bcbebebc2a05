// Says what part each line plays on its page, from the tables that the table reader found and from the text.
import { CELL_SEPARATOR } from "../../core/page.ts";
import type { Table } from "../../core/table.ts";
import { type Line, Zone } from "../text/lines.ts";

/** Bits; a line may have several. */
export const Role = {
  /** It titles or introduces a table. */
  tableTitle: 1,
  /** It names a subject but says nothing of it: a cross-reference, an empty item of a form, a repeated heading. */
  noSubstance: 2,
  /** It is about the parent company alone, or a subsidiary. */
  otherEntity: 4,
  /** It is the numbered heading that opens a note. */
  opensNote: 8,
} as const;

const CROSS_REFERENCE = new RegExp(
  [
    // "See Note 21", "Refer to Part II, Item 8", "is presented in Note 12"
    '\\b(?:see|refer to|(?:set forth|set out|included|presented|described|discussed) in) (?:also )?["“]?(?:notes?|items?|part) [\\dIV]',
    // "is incorporated herein by reference"
    "\\bincorporated (?:herein )?by reference",
    // 详见附注七, 請參閱附註21
    "[详詳参參][见見阅閱]|[载載][于於].{0,8}附[注註]",
  ].join("|"),
  "i",
);
/** "□适用 √不适用", "不适用", "无", "Not applicable.", "None." */
const NOT_APPLICABLE = /^(?:□ ?适用\s*[^□\s]? ?不适用|不[适適]用|[无無]|not applicable|none)[.。]?$/i;
/** "Key Audit Matters (continued)", "三、关键审计事项（续）" */
const CONTINUED = /[(（] ?(?:continued|cont['’]d|[续續]) ?[)）]|[–—-] ?continued$/i;

/** "Note 20 - Legal Matters", "19. Legal proceedings", "47、销售费用" */
const NOTE_HEADING = /^(?:note \d{1,2}\b|\d{1,2}(?:[.、]\s*|\t)\D)/i;

/** In characters. A longer passage says something besides where to look. */
const MAX_POINTER_LENGTH = 400;
/** A running head is among a page's first lines. */
const RUNNING_HEAD_LINES = 3;
/** How far above its first row a table's title is looked for. */
const TITLE_LINES = 20;

const withoutSpaces = (text: string): string => text.replace(/\s+/g, "");

function addRole(roles: Uint8Array, role: number, from: number, to = from): void {
  for (let at = from; at <= to && at < roles.length; at++) roles[at] = (roles[at] as number) | role;
}

/** Whether all that stands under a heading is a cross-reference or "not applicable". */
function isEmptySection(lines: Line[], pointers: boolean[], heading: number): boolean {
  let length = 0;
  let pointsElsewhere = false;
  for (let at = heading + 1; at < lines.length; at++) {
    const { text, zone } = lines[at] as Line;
    if (at === heading + 1 && NOT_APPLICABLE.test(text)) return true;
    const isPointer = pointers[at] === true;
    if (zone === Zone.heading && !isPointer) break;
    length += text.length;
    if (zone === Zone.row || length > MAX_POINTER_LENGTH) return false;
    pointsElsewhere ||= isPointer;
  }
  return pointsElsewhere;
}

function textRoles(lines: Line[], pageBefore: Line[]): Uint8Array {
  const isRunningHead = (text: string, at: number): boolean =>
    at < RUNNING_HEAD_LINES && pageBefore.slice(0, RUNNING_HEAD_LINES).some((line) => line.text === text);
  const pointers = lines.map(
    ({ text, zone }) => zone !== Zone.row && text.length <= MAX_POINTER_LENGTH && CROSS_REFERENCE.test(text),
  );
  const roles = new Uint8Array(lines.length);
  lines.forEach(({ text, zone }, at) => {
    const isEmptyHeading =
      zone === Zone.heading && (CONTINUED.test(text) || isRunningHead(text, at) || isEmptySection(lines, pointers, at));
    if (isEmptyHeading || pointers[at]) roles[at] = Role.noSubstance;
    else if (zone === Zone.heading && NOTE_HEADING.test(text)) roles[at] = Role.opensNote;
  });
  return roles;
}

function markTitle({ title, page, headRows, rows }: Table, lines: Line[], roles: Uint8Array): void {
  const wholeTitle = withoutSpaces(title);
  const firstRow = rows[0]?.page === page ? rows[0].row : lines.length;
  for (let at = Math.max(0, firstRow - TITLE_LINES); at < firstRow; at++) {
    const line = lines[at];
    const isInTitle = line?.zone === Zone.heading && wholeTitle.includes(withoutSpaces(line.text));
    const isIntroduction = line?.zone === Zone.prose && headRows.includes(at) && !line.text.includes(CELL_SEPARATOR);
    if (!isInTitle && !isIntroduction) continue;
    addRole(roles, Role.tableTitle, at);
    // The table is the substance, even if a sentence above it points elsewhere.
    if (headRows.includes(at) && !CONTINUED.test(line.text)) roles[at] = (roles[at] as number) & ~Role.noSubstance;
  }
}

/** A form prints all its rows, even those with no amount. Such a line looks like a heading, but is in no row's label. */
function markEmptyRows({ rows }: Table, pages: Line[][], roles: Uint8Array[]): void {
  rows.forEach((row, at) => {
    const above = rows[at - 1];
    if (above?.page !== row.page || above.row + 1 >= row.row) return;
    const labels = withoutSpaces(`${above.label}${row.section ?? ""}${row.label}`);
    for (let between = above.row + 1; between < row.row; between++) {
      const line = pages[row.page - 1]?.[between];
      if (line?.zone === Zone.heading && !labels.includes(withoutSpaces(line.text)))
        addRole(roles[row.page - 1] as Uint8Array, Role.noSubstance, between);
    }
  });
}

/** Marks another entity's table, and the text between it and the same entity's table before it. */
function markEntity(table: Table, before: Table | undefined, roles: Uint8Array[]): void {
  const lastBefore = before?.entity === table.entity ? before?.rows.at(-1) : undefined;
  const isNear = lastBefore && table.page - lastBefore.page <= 2;
  const start = isNear ? lastBefore : { page: table.page, row: table.headRows[0] ?? table.rows[0]?.row ?? 0 };
  for (let page = start.page; page <= table.lastPage; page++) {
    const last = page === table.lastPage ? (table.rows.at(-1)?.row ?? 0) : Number.POSITIVE_INFINITY;
    addRole(roles[page - 1] ?? new Uint8Array(), Role.otherEntity, page === start.page ? start.row : 0, last);
  }
}

/** For each page, the roles of each of its lines. */
export function readLineRoles(pages: Line[][], tables: Table[]): Uint8Array[] {
  const roles = pages.map((lines, at) => textRoles(lines, pages[at - 1] ?? []));
  tables.forEach((table, at) => {
    markTitle(table, pages[table.page - 1] ?? [], roles[table.page - 1] ?? new Uint8Array());
    markEmptyRows(table, pages, roles);
    if (table.entity) markEntity(table, tables[at - 1], roles);
  });
  return roles;
}
