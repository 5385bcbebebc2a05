/** The data page. It is plain HTML with no script: its switches are links, and its details are popovers. */
import { html, raw } from "hono/html";
import { citationUrl, citedName } from "../../charts/citation.ts";
import type { GridLine, GridRow, GridValue } from "../../charts/data/grid.ts";
import type { DataSheet } from "../../charts/data/sheet.ts";
import { exactNumber } from "../../charts/format.ts";
import { pageStart } from "../../charts/page/markup.ts";
import { chooseScale, type Scale } from "./scale.ts";
import { STYLE } from "./style.ts";
import { detailsView, linkView, type Markup, type PlacedValue, unitText, valueView } from "./value-view.ts";

/** A long table is sent a page at a time, so that 100,000 values cost a browser no more than 4,000. */
const MAX_CELLS_PER_PAGE = 4000;
const MAX_ROWS_PER_PAGE = 500;

/** This page's address with some of its query changed. The signature stays. */
function addressWith(url: URL, changes: Record<string, number>): string {
  const query = new URLSearchParams(url.search);
  query.delete("at");
  for (const [name, value] of Object.entries(changes)) query.set(name, String(value));
  return `?${query}`;
}

function downloadAddress(url: URL, extension: string): string {
  const signature = url.searchParams.get("sig");
  return url.pathname.replace(/html$/, extension) + (signature ? `?sig=${encodeURIComponent(signature)}` : "");
}

function findValue({ rows, columns }: DataSheet, id: string | null): (PlacedValue & { index: number }) | undefined {
  for (const [index, row] of rows.entries()) {
    const at = row.values.findIndex((value) => value?.id === id);
    if (at >= 0) return { shown: row.values[at] as GridValue, row, column: columns[at] as GridLine, index };
  }
  return undefined;
}

function tableView(sheet: DataSheet, rows: GridRow[], { exponent }: Scale, opened: GridValue | undefined): Markup {
  const { columns } = sheet;
  const commonUnit = commonUnitOf(sheet);
  const labelView = ({ label, unit }: GridLine): Markup =>
    html`${label}${unit && unit !== commonUnit && html` <small>${unitText(unit, exponent, sheet)}</small>`}`;
  const rowView = (row: GridRow, index: number): Markup => {
    const startsSection = row.section && row.section !== rows[index - 1]?.section;
    const cells = columns.map((column, at) => {
      const shown = row.values[at];
      return shown ? valueView({ shown, row, column, isOpened: shown === opened }, exponent, sheet) : html`<td>–</td>`;
    });
    const classes = [row.isTotal && "total", row.section && "in-section"].filter(Boolean).join(" ");
    return html`${startsSection && html`<tr class="section"><th scope="row">${row.section}</th><td colspan="${columns.length}"></td></tr>`}
<tr class="${classes}"><th scope="row">${labelView(row)}</th>${cells}</tr>`;
  };
  return html`<div class="scroller" tabindex="0" role="region" aria-label="${sheet.title}"><table>
<thead><tr><th scope="col">${labelView({ label: sheet.corner })}${commonUnit && html`<small>${unitText(commonUnit, exponent, sheet)}</small>`}</th>${columns.map((column) => html`<th scope="col">${labelView({ ...column, label: column.label.replace(" · ", "\n") })}</th>`)}</tr></thead>
<tbody>${rows.map(rowView)}</tbody>
</table></div>`;
}

/** When every row has a unit, the most frequent is stated once above the labels, and only the others beside them. */
function commonUnitOf({ rows }: DataSheet): string | undefined {
  const counts = new Map<string, number>();
  for (const { unit, values } of rows) {
    if (unit) counts.set(unit, (counts.get(unit) ?? 0) + 1);
    else if (values.some((one) => one && one.value !== null)) return undefined;
  }
  const [unit, count = 0] = [...counts].sort(([, a], [, b]) => b - a)[0] ?? [];
  return count > rows.length / 2 ? unit : undefined;
}

function controlsView({ words }: DataSheet, { exponent, choices }: Scale, url: URL, page: number): Markup {
  const choiceView = (unit: number): Markup =>
    html`<a class="button" href="${addressWith(url, { unit, page })}" aria-current="${String(unit === exponent)}">${words.scales[unit]}</a>`;
  return html`<div class="controls">
${choices.length > 0 && html`<nav aria-label="${words.unit}"><span>${words.unit}</span>${choices.map(choiceView)}</nav>`}
<nav class="downloads" aria-label="${words.download}"><span>${words.download}</span><a class="button" href="${downloadAddress(url, "xlsx")}">Excel</a><a class="button" href="${downloadAddress(url, "csv")}">CSV</a></nav>
</div>`;
}

function footerView(sheet: DataSheet, rows: GridRow[]): Markup {
  const { words } = sheet;
  const documents = Object.entries(sheet.documents).map(([id, document]) => ({
    text: citedName(document, sheet.language),
    url: citationUrl({ document: id, page: 1 }, sheet.documents),
  }));
  const provenances = rows.flatMap(({ values }) => values.flatMap((value) => value?.provenance ?? []));
  const key = [
    documents.some(({ url }) => url) && provenances.some(({ kind }) => kind === "printed") && words.printed,
    provenances.some(({ kind }) => kind === "computed") && html`<span class="computed">${words.computed}</span>`,
    provenances.some(({ restatement }) => restatement) &&
      html`<span class="restated">${words.restatedMark}</span> ${words.restated}`,
  ].filter(Boolean);
  return html`<footer>
${key.length > 0 && html`<ul class="key">${key.map((entry) => html`<li>${entry}</li>`)}</ul>`}
${documents.length > 0 && html`<h2>${words.sources}</h2><ul>${documents.map((link) => html`<li>${linkView(link)}</li>`)}</ul>`}
</footer>`;
}

/** The query may give `unit` (a power of ten), `page`, and `at`, the id of a value whose details are shown open. */
export function dataPage(sheet: DataSheet, url: URL): Markup {
  const { words, notes, subtitle } = sheet;
  const opened = findValue(sheet, url.searchParams.get("at"));
  const scale = chooseScale(sheet, url.searchParams.get("unit"));
  const pageSize = Math.min(MAX_ROWS_PER_PAGE, Math.ceil(MAX_CELLS_PER_PAGE / sheet.columns.length));
  const pageCount = Math.ceil(sheet.rows.length / pageSize);
  const asked = opened ? opened.index / pageSize + 1 : Number(url.searchParams.get("page"));
  const page = Math.max(1, Math.min(pageCount, Math.floor(asked) || 1));
  const first = (page - 1) * pageSize;
  const rows = sheet.rows.slice(first, first + pageSize);

  const pageLink = (target: number, label: string): Markup | false =>
    target >= 1 &&
    target <= pageCount &&
    html`<a class="button" href="${addressWith(url, { page: target })}">${label}</a>`;
  const range = words.rows(exactNumber(first + 1), exactNumber(first + rows.length), exactNumber(sheet.rows.length));
  return html`${raw(pageStart(words.locale, sheet.title))}
<meta name="robots" content="noindex">
<style>${raw(STYLE)}</style>
</head>
<body><main>
<header><h1>${sheet.title}</h1>${subtitle && html`<p>${subtitle}</p>`}</header>
${opened && html`<section class="details opened">${detailsView(opened, sheet)}</section>`}
${notes.length > 0 && html`<ul class="notes" tabindex="0" aria-label="${words.notes}">${notes.map((note) => html`<li>${note}</li>`)}</ul>`}
${controlsView(sheet, scale, url, page)}
${tableView(sheet, rows, scale, opened?.shown)}
${pageCount > 1 && html`<nav class="pager"><span>${range}</span>${pageLink(page - 1, words.previous)}${pageLink(page + 1, words.next)}</nav>`}
${footerView(sheet, rows)}
</main></body>
</html>
`;
}
