import type { CompanyOverview, DocumentOverview } from "../../core/overview.ts";
import { button, element, externalLink } from "../dom.ts";
import { request } from "./api.ts";
import { claimForm } from "./claim-form.ts";
import { words } from "./words.ts";

const COMPANIES_SHOWN = 100;

interface Handlers {
  onChange(): void;
  onError(error: Error): void;
}

function documentRow(entry: DocumentOverview, { onChange, onError }: Handlers): HTMLElement {
  const { id, label, kind, reportType, isBest, publishedOn, pageCount, isStale, url } = entry;
  const facts = [
    words.kinds[kind],
    reportType,
    reportType && !isBest && words.superseded,
    publishedOn,
    words.pages(pageCount),
    isStale && words.stale,
  ];
  const correct = button(words.correct, () => {
    correct.disabled = true;
    row.append(claimForm(entry, (claim) => request("POST", `documents/${id}/refile`, claim).then(onChange)));
  });
  const remove = button(words.remove, () => {
    if (confirm(words.confirmRemove(label))) request("DELETE", `documents/${id}`).then(onChange, onError);
  });
  const name = element("strong", {}, externalLink(label, url));
  const row = element(
    "li",
    {},
    element("div", { class: "line" }, name, element("span", {}, facts.filter(Boolean).join(" · ")), correct, remove),
  );
  return row;
}

/** The loaded companies, each of which opens to its documents. */
export function companiesView(handlers: Handlers): { node: HTMLElement; show(companies: CompanyOverview[]): void } {
  const filter = element("input", { type: "search", placeholder: words.find, "aria-label": words.find });
  const [staleNote, list, footer] = [element("p"), element("div"), element("p")];
  const opened = new Set<string>();
  let all: CompanyOverview[] = [];

  function companyRow({ market, stockCode, name, documentCount, staleCount }: CompanyOverview): HTMLElement {
    const path = `overview/${market}/${encodeURIComponent(stockCode)}`;
    const facts = [
      `${market}:${stockCode}`,
      words.documents(documentCount),
      staleCount > 0 && `${staleCount} ${words.stale}`,
    ];
    const documents = element("ul");
    const summary = element(
      "summary",
      {},
      element("strong", {}, name),
      element("span", {}, facts.filter(Boolean).join(" · ")),
    );
    const details = element("details", opened.has(path) ? { open: "" } : {}, summary, documents);
    details.addEventListener("toggle", () => {
      if (!details.open) return void opened.delete(path);
      opened.add(path);
      request<DocumentOverview[]>("GET", path).then(
        (entries) => documents.replaceChildren(...entries.map((entry) => documentRow(entry, handlers))),
        handlers.onError,
      );
    });
    return details;
  }

  function draw(): void {
    const sought = filter.value.trim().toLowerCase();
    const matching = all.filter(({ name, market, stockCode }) =>
      `${name} ${market}:${stockCode}`.toLowerCase().includes(sought),
    );
    const staleCount = all.reduce((sum, company) => sum + company.staleCount, 0);
    staleNote.textContent =
      staleCount > 0 ? words.staleNote(staleCount, `folio reanalyse --url ${location.origin}`) : "";
    list.replaceChildren(...matching.slice(0, COMPANIES_SHOWN).map(companyRow));
    const notShown = matching.length - COMPANIES_SHOWN;
    if (all.length === 0) footer.textContent = words.empty;
    else footer.textContent = notShown > 0 ? words.more(notShown) : "";
  }
  filter.addEventListener("input", draw);
  return {
    node: element("section", {}, element("h2", {}, words.companies), staleNote, filter, list, footer),
    show(companies) {
      all = companies;
      draw();
    },
  };
}
