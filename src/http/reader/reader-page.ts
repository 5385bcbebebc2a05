import type { Language } from "../../charts/model.ts";
import { embedJson, escapeMarkup, pageStart } from "../../charts/page/markup.ts";
import type { Outline } from "../../core/analysis.ts";
import { CELL_SEPARATOR } from "../../core/page.ts";
import type { PageData } from "../../viewer/reader/page-data.ts";
import type { Matches } from "./matches.ts";
import { MAX_KEYWORD_LENGTH, type ReaderQuery } from "./place.ts";
import { markedText, textView } from "./text-view.ts";
import { WORDS, type Words } from "./words.ts";

/** Everything that one page of the reader shows. */
export interface ReaderPage {
  title: string;
  language: Language;
  pageCount: number;
  outline: Outline;
  sourceUrl?: string;
  downloadUrls: string[];
  /** Where this release's script and style sheet are. */
  filesUrl: string;
  query: ReaderQuery;
  printedNumber?: string;
  data: PageData;
  /** False when the link names a row or a cell that the page does not have. */
  hasPlace: boolean;
  matches?: Matches;
}

/** The query of another place in the document. The signature, the language and the search go along. */
function parametersFor({ sig, lang, page, find }: ReaderQuery, changes: Partial<ReaderQuery>): [string, string][] {
  return Object.entries({ sig, lang, page, find, ...changes }).flatMap(([name, values]) =>
    [values ?? []].flat().flatMap((value): [string, string][] => (value === "" ? [] : [[name, String(value)]])),
  );
}

function href(query: ReaderQuery, changes: Partial<ReaderQuery>): string {
  return `href="?${escapeMarkup(String(new URLSearchParams(parametersFor(query, changes))))}"`;
}

function hiddenFields(query: ReaderQuery, changes: Partial<ReaderQuery>): string {
  return parametersFor(query, changes)
    .map(([name, value]) => `<input type="hidden" name="${name}" value="${escapeMarkup(value)}">`)
    .join("");
}

function chapterMenu({ outline, query }: ReaderPage, words: Words): string {
  const current = outline.chapters.findLast(({ page }) => page <= query.page);
  const entry = (chapter: Outline["chapters"][number]): string =>
    `<a class="entry" ${href(query, { page: chapter.page })}${chapter === current ? ' aria-current="true"' : ""}>` +
    `<span>${escapeMarkup(chapter.title)}</span> <span class="muted">${chapter.page}</span></a>`;
  // One combined statement is listed under both its kinds.
  const statements = [...new Map(outline.statements.map((one) => [`${one.page} ${one.title}`, one])).values()];
  const list = (heading: string, entries: Outline["chapters"]): string =>
    entries.length > 0 ? `<h2>${heading}</h2>${entries.map(entry).join("")}` : "";
  const lists = list(words.statements, statements) + list(words.chapters, outline.chapters);
  return (
    lists && `<details><summary id="chapters" class="button">${words.chapters}</summary><nav>${lists}</nav></details>`
  );
}

function heading(reader: ReaderPage, words: Words): string {
  const { title, query, downloadUrls, sourceUrl } = reader;
  const downloads = downloadUrls.map((url, index) => {
    const label = downloadUrls.length > 1 ? words.downloadPart(index + 1) : words.download;
    return `<a class="button" href="${escapeMarkup(url)}" download>${label}</a>`;
  });
  const source =
    sourceUrl && `<a class="plain" href="${escapeMarkup(sourceUrl)}" rel="noopener noreferrer">${words.publisher}</a>`;
  const { code, name } = words.otherLanguage;
  return `<h1>${escapeMarkup(title)}</h1>
<div class="actions">${chapterMenu(reader, words)}
<button id="copy-link" class="scripted" type="button" data-done="${words.copied}">${words.copyLink}</button>
${downloads.join("")}${source ?? ""}
<a class="plain" ${href(query, { ...query, lang: code })} hreflang="${code}" lang="${code}">${name}</a></div>`;
}

function tools({ query, pageCount, printedNumber }: ReaderPage, words: Words): string {
  const turn = (id: "previous" | "next", page: number, arrow: string): string => {
    const target =
      page >= 1 && page <= pageCount ? href(query, { page, q: query.q }) : 'role="link" aria-disabled="true"';
    return `<a id="${id}" class="button" ${target} aria-label="${words[id]}">${arrow}</a>`;
  };
  return `<nav class="pager" aria-label="${words.pages}">${turn("previous", query.page - 1, "‹")}
<form>${hiddenFields(query, { page: undefined, q: query.q })}<label>${words.page}
<input id="page" name="page" type="number" min="1" max="${pageCount}" value="${query.page}" required aria-label="${words.goToPage}">
${words.ofPages(pageCount)}</label></form>${turn("next", query.page + 1, "›")}
${printedNumber ? `<span id="printed" class="muted">${words.printedAs(printedNumber)}</span>` : ""}</nav>
<form role="search">${hiddenFields(query, { find: undefined })}
<input id="find" name="find" type="search" maxlength="${MAX_KEYWORD_LENGTH}" value="${escapeMarkup(query.find)}" placeholder="${words.search}" aria-label="${words.search}">
<button>${words.searchButton}</button></form>`;
}

function results({ matches, query }: ReaderPage, words: Words): string {
  if (!matches) return "";
  const { total, pages } = matches;
  const count = words.matchCount(total) + (pages.length < total ? words.bestShown(pages.length) : "");
  const entries = pages.map(
    ({ page, passage, spans }) =>
      `<a id="match-${page}" class="entry" ${href(query, { page })}${page === query.page ? ' aria-current="page"' : ""}>` +
      `<b>${words.pageTitle(page)}</b> <span>${markedText(passage, spans)}</span></a>`,
  );
  return `<p role="status">${total > 0 ? count : words.noMatches}
<a class="close" ${href(query, { find: "" })} aria-label="${words.closeSearch}">✕</a></p>${entries.join("\n")}`;
}

/** A phone shows only a part of the page around the number, so its row's label is repeated above. */
function caption({ query, data, hasPlace }: ReaderPage, words: Words): string {
  if (!hasPlace) return `<p class="notice" role="alert">${words.noSuchPlace}</p>`;
  const [span] = data.spans;
  if (!span || query.column === undefined) return "";
  const line = data.text.split("\n")[span.row] ?? "";
  const [label, ...others] = line.slice(0, span.column).split(CELL_SEPARATOR);
  if (others.length === 0) return "";
  const number = line.slice(span.column, span.column + span.length);
  return `<p class="cited"><span>${escapeMarkup(label ?? "")}</span> <b>${escapeMarkup(number)}</b></p>`;
}

/** The whole page, which works without its script. The script replaces each `data-part` when it turns a page. */
export function readerPage(reader: ReaderPage): string {
  const { title, language, query, data, filesUrl } = reader;
  const words = WORDS[language];
  const rowLink = (row: number): string =>
    `<a id="row-${row}" class="row-link" ${href(query, { row, find: "" })} aria-label="${words.selectRow(row + 1)}"></a>`;
  const text = data.text ? textView(data, data.spans, rowLink) : `<p class="muted">${words.noText}</p>`;
  return `${pageStart(language, `${title} · ${words.pageTitle(query.page)}`)}
<meta name="robots" content="noindex, nofollow">
<link rel="stylesheet" href="${filesUrl}reader.css">
<script type="module" src="${filesUrl}reader.js"></script>
</head>
<body data-original="${data.original ? "loading" : "none"}" data-pane="original">
<header id="heading" data-part>${heading(reader, words)}</header>
<div class="toolbar"><div id="tools" data-part>${tools(reader, words)}</div>
<div class="view-controls">
<button id="show-original" type="button">${words.original}</button><button id="show-text" type="button">${words.text}</button>
<button id="zoom-out" type="button" aria-label="${words.zoomOut}">−</button><button id="zoom-in" type="button" aria-label="${words.zoomIn}">+</button>
</div></div>
<div id="caption" data-part>${caption(reader, words)}</div>
<div role="status"><p class="notice failed">${words.failed}</p><p class="notice unplaced">${words.unplaced}</p></div>
<main>
<section id="original" tabindex="0" aria-label="${words.original}" data-loading="${words.loading}"></section>
<section id="text" tabindex="0" aria-label="${words.text}" data-part>${text}</section>
<aside id="results" aria-label="${words.search}" data-part>${results(reader, words)}</aside>
</main>
<footer class="scripted muted">${words.keys}</footer>
<script id="page-data" type="application/json" data-part>${embedJson(data)}</script>
</body>
</html>
`;
}
