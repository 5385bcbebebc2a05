// The server sends each page whole, with working links and forms. This script draws the original beside it, and turns
// pages in place so that the original is opened only once.
import { openHtml } from "./html-view.ts";
import type { OriginalPage, OriginalView, PageData } from "./page-data.ts";

const ZOOM_STEP = 1.25;
const MIN_ZOOM = 0.25;
const MAX_ZOOM = 4;
/** Each key presses the control with this id. */
const SHORTCUTS: Record<string, string> = {
  ArrowLeft: "previous",
  ArrowRight: "next",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
};

const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const pane = byId("original");
let opened: { url: string; view: Promise<OriginalView> } | undefined;
let zoom = 1;
let latestDrawing = 0;
let latestVisit = 0;

async function open(original: OriginalPage): Promise<OriginalView> {
  if (original.kind === "html") return openHtml(pane, original);
  // Only a PDF pays for loading pdf.js.
  const { openPdf } = await import("./pdf-view.ts");
  return openPdf(pane, original, new URL(".", import.meta.url).href);
}

function closeOriginal(): void {
  opened?.view.then((view) => view.close()).catch(() => {});
  opened = undefined;
}

/** The style sheet lays the panes out, and shows a message, by `data-original` on the body. */
async function drawOriginal(): Promise<void> {
  const drawing = ++latestDrawing;
  const data: PageData = JSON.parse(byId("page-data").textContent ?? "");
  const { original } = data;
  const state = document.body.dataset;
  if (opened?.url !== original?.url) closeOriginal();
  state.original = original ? "loading" : "none";
  if (!original) return;
  opened ??= { url: original.url, view: open(original) };
  try {
    const outcome = await (await opened.view).show(data, original.page, zoom);
    if (drawing === latestDrawing) state.original = outcome;
  } catch (error) {
    if (drawing !== latestDrawing) return;
    console.error(error);
    closeOriginal();
    state.original = "failed";
    revealMark();
  }
}

function revealMark(): void {
  byId("text").querySelector("mark")?.scrollIntoView({ block: "center", inline: "nearest" });
}

/** Replaces the parts of this page with those of another page of the same document. */
async function visit(url: string, step: "push" | "replace" | "none"): Promise<void> {
  const turn = ++latestVisit;
  const response = await fetch(url).catch(() => undefined);
  const html = await response?.text();
  if (turn !== latestVisit) return;
  // The server's own page says what is wrong.
  if (!response?.ok || !html) return location.assign(url);
  if (step === "push") history.pushState(null, "", url);
  if (step === "replace") history.replaceState(null, "", url);

  const next = new DOMParser().parseFromString(html, "text/html");
  const focused = document.activeElement?.id;
  const resultsTop = byId("results").scrollTop;
  for (const part of next.querySelectorAll("[data-part]")) byId(part.id).replaceChildren(...part.childNodes);
  byId("results").scrollTop = resultsTop;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  document.title = next.title;
  if (step !== "replace") {
    byId("text").scrollTo(0, 0);
    revealMark();
  }
  await drawOriginal();
}

function zoomBy(factor: number): void {
  zoom = Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, zoom * factor));
  void drawOriginal();
}

function showPane(name: "original" | "text"): void {
  document.body.dataset.pane = name;
  revealMark();
}

async function copyLink(button: HTMLElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(location.href);
    button.textContent = button.dataset.done ?? "";
  } catch {
    // Browsers keep the clipboard from pages that are not served over HTTPS.
    prompt(button.textContent ?? "", location.href);
  }
}

const ACTIONS: Record<string, (button: HTMLElement) => void> = {
  "zoom-in": () => zoomBy(ZOOM_STEP),
  "zoom-out": () => zoomBy(1 / ZOOM_STEP),
  "show-original": () => showPane("original"),
  "show-text": () => showPane("text"),
  "copy-link": copyLink,
};

document.addEventListener("click", (event) => {
  const target = event.target as HTMLElement;
  if (!target.closest("details")) document.querySelector("details")?.removeAttribute("open");
  if (target instanceof HTMLButtonElement) return ACTIONS[target.id]?.(target);
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  // A click anywhere on a row selects it, unless it ends a selection of text.
  const row = getSelection()?.isCollapsed ? target.closest(".line") : null;
  const link = (row?.querySelector("a") ?? target.closest("a")) as HTMLAnchorElement | null;
  const isPageOfDocument = link?.origin === location.origin && link.pathname === location.pathname;
  if (!link || !isPageOfDocument || link.hreflang) return;
  event.preventDefault();
  void visit(link.href, row ? "replace" : "push");
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const fields = [...new FormData(event.target as HTMLFormElement)] as [string, string][];
  void visit(`${location.pathname}?${new URLSearchParams(fields)}`, "push");
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.querySelector("details")?.removeAttribute("open");
  if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = document.getElementById(SHORTCUTS[event.key] ?? "");
  // With Shift, the arrows scroll a wide page or extend a selection, as they do elsewhere.
  const isShiftedArrow = event.shiftKey && event.key.startsWith("Arrow");
  if (event.key === "/") byId("find").focus();
  else if (control && !isShiftedArrow) control.click();
  else return;
  event.preventDefault();
});

addEventListener("popstate", () => void visit(location.href, "none"));

let windowWidth = innerWidth;
addEventListener("resize", () => {
  // A phone's address bar changes only the height, as it slides in and out.
  if (innerWidth !== windowWidth) void drawOriginal();
  windowWidth = innerWidth;
});

void drawOriginal();
revealMark();
