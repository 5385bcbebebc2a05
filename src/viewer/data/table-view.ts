import { exactNumber } from "../../charts/format.ts";
import type { Words } from "../../charts/page/words.ts";
import { button, element, phraseLine } from "../dom.ts";
import type { DataTable, TableEntry } from "./table.ts";

/** The table is shown a page at a time, so that 100,000 values cost no more than 2,000. */
const MAX_CELLS_PER_PAGE = 2000;
const MAX_ROWS_PER_PAGE = 100;

function cellView(cell: TableEntry, column: number, words: Words): HTMLElement {
  if (typeof cell === "string") return column === 0 ? element("th", { scope: "row" }, cell) : element("td", {}, cell);
  if (typeof cell === "number") return element("td", { class: "number" }, exactNumber(cell));
  if (cell === null) return element("td", { class: "number", "aria-label": words.noValue }, "–");
  return element("td", { class: "citation" }, ...(cell ?? []).map(phraseLine));
}

function pager(pages: number, words: Words, showPage: (page: number) => string): HTMLElement {
  const status = element("span", { role: "status" });
  const input = element("input", { type: "number", min: "1", max: String(pages) });
  const previous = button(words.previous, () => goTo(input.valueAsNumber - 1));
  const next = button(words.next, () => goTo(input.valueAsNumber + 1));
  const goTo = (asked: number): void => {
    const page = Math.min(pages, Math.max(1, Math.floor(asked) || 1));
    input.valueAsNumber = page;
    // Not `disabled`, which would take the focus from someone paging by keyboard.
    previous.ariaDisabled = String(page === 1);
    next.ariaDisabled = String(page === pages);
    status.textContent = showPage(page - 1);
  };
  input.addEventListener("change", () => goTo(input.valueAsNumber));
  goTo(1);
  return element("div", { class: "pager" }, status, previous, element("label", {}, words.tablePage, input), next);
}

export function tableView({ columns, rowCount, row }: DataTable, words: Words): HTMLElement {
  const pageSize = Math.min(MAX_ROWS_PER_PAGE, Math.ceil(MAX_CELLS_PER_PAGE / columns.length));
  const body = element("tbody");
  const showPage = (page: number): string => {
    const first = page * pageSize;
    const length = Math.min(pageSize, rowCount - first);
    const rows = Array.from({ length }, (_, offset) => row(first + offset));
    body.replaceChildren(...rows.map((cells) => element("tr", {}, ...cells.map((c, i) => cellView(c, i, words)))));
    return words.rows(exactNumber(first + 1), exactNumber(first + length), exactNumber(rowCount));
  };
  const head = columns.map(({ name, kind }) => element("th", { scope: "col", class: kind }, name));
  const table = element("table", {}, element("thead", {}, element("tr", {}, ...head)), body);
  const scroller = element("div", { class: "scroller", tabindex: "0", role: "region", "aria-label": words.dataTable });
  scroller.append(table);

  const pages = Math.ceil(rowCount / pageSize);
  if (pages <= 1) showPage(0);
  return element("div", { class: "data-table" }, scroller, pages > 1 && pager(pages, words, showPage));
}
