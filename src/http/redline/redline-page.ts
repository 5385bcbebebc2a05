import { citedName } from "../../charts/citation.ts";
import type { Language } from "../../charts/model.ts";
import { escapeMarkup, pageStart } from "../../charts/page/markup.ts";
import type { ComparedChapter, Comparison } from "../../compare/compare-chapters.ts";
import { countChanges, type Passage, piecesOf } from "../../compare/passages.ts";
import { placeUrl } from "../../core/citation.ts";

export const REDLINE_STYLE = `
:root{--faint:light-dark(#5b6472,#9aa4b2);--rule:light-dark(#e2e5ea,#2c323b);--link:light-dark(#1f5fbf,#8ab8ff)}
body{max-width:56rem;margin:0 auto;padding:1.5rem 1rem 4rem;font:1rem/1.65 system-ui,sans-serif}
h1{font-size:1.4rem;line-height:1.3;margin:0 0 .25rem}
header{border-bottom:1px solid var(--rule);padding-bottom:1rem;margin-bottom:1rem}
header p{margin:.25rem 0;color:var(--faint)}
section{display:grid;grid-template-columns:minmax(0,1fr) 7.5rem;gap:1rem;padding:.35rem 0}
section p{margin:0;white-space:pre-wrap;overflow-wrap:anywhere}
aside{font-size:.8rem;color:var(--faint);text-align:right}
a{color:var(--link);white-space:nowrap}
ins,del{margin:0 .15em;border-radius:.15em}
ins{background:light-dark(#d9ecff,#143a63);text-underline-offset:.2em}
del{background:light-dark(#ffe4d1,#5a2d12)}
body:has(#only:checked) .unchanged{display:none}
@media (max-width:40rem){section{grid-template-columns:minmax(0,1fr);gap:0}aside{text-align:left}}
`;

const WORDS = {
  en: {
    counts: (added: number, removed: number, changed: number, unchanged: number): string =>
      `Passages: <ins>${added} added</ins>, <del>${removed} removed</del>, ${changed} reworded, ${unchanged} unchanged.`,
    pages: (first: number, last: number): string => (first === last ? `page ${first}` : `pages ${first}–${last}`),
    only: "Show only the changes",
    was: (page: number): string => `was p. ${page}`,
    now: (page: number): string => `p. ${page}`,
  },
  zh: {
    counts: (added: number, removed: number, changed: number, unchanged: number): string =>
      `<ins>新增 ${added} 处</ins>，<del>删除 ${removed} 处</del>，修改 ${changed} 处，未变 ${unchanged} 处。`,
    pages: (first: number, last: number): string => (first === last ? `第 ${first} 页` : `第 ${first}–${last} 页`),
    only: "只看变化",
    was: (page: number): string => `原第 ${page} 页`,
    now: (page: number): string => `第 ${page} 页`,
  },
};

const TAGS = { added: "ins", removed: "del" };

interface PageOptions {
  company: string;
  language: Language;
  /** The two reports' reader addresses. */
  links: Record<"from" | "to", string>;
}

function passageHtml(passage: Passage, { language, links }: PageOptions): string {
  const pieces = piecesOf(passage).map(({ text, change }) =>
    change ? `<${TAGS[change]}>${escapeMarkup(text)}</${TAGS[change]}>` : escapeMarkup(text),
  );
  const linkTo = (side: "from" | "to", word: (page: number) => string): string[] =>
    passage[side]
      .slice(0, 1)
      .map(({ page, row }) => `<a href="${escapeMarkup(placeUrl(links[side], { page, row }))}">${word(page)}</a>`);
  const places = [...linkTo("to", WORDS[language].now), ...linkTo("from", WORDS[language].was)];
  return `<section class="${passage.change}"><p>${pieces.join("")}</p><aside>${places.join(" · ")}</aside></section>`;
}

/** The later chapter in full, with what was added underlined and what was removed struck out. It needs no script. */
export function redlinePage({ from, to, passages }: Comparison, options: PageOptions): string {
  const { company, language } = options;
  const words = WORDS[language];
  const source = ({ document, page, lastPage }: ComparedChapter): string =>
    `${escapeMarkup(citedName({ ...document, company }, language))} (${words.pages(page, lastPage)})`;
  const { added, removed, changed, unchanged } = countChanges(passages);
  return `${pageStart(language, `${company}: ${to.title}`)}
<style>${REDLINE_STYLE}</style>
</head>
<body>
<header>
<h1>${escapeMarkup(to.title)}</h1>
<p>${source(from)} → ${source(to)}</p>
<p>${words.counts(added, removed, changed, unchanged)}</p>
<label><input type="checkbox" id="only"> ${words.only}</label>
</header>
<main>
${passages.map((passage) => passageHtml(passage, options)).join("\n")}
</main>
</body>
</html>
`;
}
