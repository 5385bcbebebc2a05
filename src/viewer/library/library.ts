/** The library page: signs in, shows what is loaded and loading, and takes files. */
import type { Job } from "../../core/job.ts";
import type { LibraryOverview } from "../../core/overview.ts";
import { addStyles, button, element } from "../dom.ts";
import { hasToken, request, SignInNeeded, setToken } from "./api.ts";
import { companiesView } from "./companies-view.ts";
import { dropZone } from "./drop-zone.ts";
import { jobsView } from "./jobs-view.ts";
import styles from "./library.css";
import { language, words } from "./words.ts";

const POLL_WHILE_LOADING_MS = 1000;
/** A caller or the watchlist may start a job at any time. */
const POLL_WHILE_IDLE_MS = 15_000;

const signIn = document.querySelector("#sign-in") as HTMLFormElement;
const problem = document.querySelector("#problem") as HTMLElement;
const root = document.querySelector("#library") as HTMLElement;

const jobs = jobsView(refresh);
const companies = companiesView({ onChange: refresh, onError: showError });
const files = dropZone(refresh);
let timer: ReturnType<typeof setTimeout> | undefined;
let lastLanded = "";

function signOut(): void {
  clearTimeout(timer);
  setToken(undefined);
  root.replaceChildren();
  signIn.hidden = false;
}

function showError(error: Error): void {
  const isFirstVisit = error instanceof SignInNeeded && !hasToken();
  problem.textContent = isFirstVisit ? "" : error.message;
  if (error instanceof SignInNeeded) signOut();
}

async function showCompanies(): Promise<void> {
  const overview = await request<LibraryOverview>("GET", "overview");
  companies.show(overview.companies);
  if (root.hasChildNodes()) return;
  signIn.hidden = true;
  root.append(overview.canLoad ? files : element("p", {}, words.cannotLoad), jobs.node, companies.node);
  if (hasToken()) root.append(button(words.signOut, signOut));
}

/** Reads the companies again only when asked to, or when a job has landed something. */
async function update(withCompanies: boolean): Promise<void> {
  let isLoading = false;
  try {
    const listed = await request<Job[]>("GET", "jobs");
    const landed = listed
      .flatMap(({ run, items }) => items.flatMap(({ id }) => (id ? `${run} ${id}` : [])))
      .sort()
      .join();
    if (withCompanies || landed !== lastLanded || !root.hasChildNodes()) await showCompanies();
    lastLanded = landed;
    jobs.show(listed);
    problem.textContent = "";
    isLoading = listed.some(({ status }) => status === "loading");
  } catch (error) {
    showError(error as Error);
  }
  clearTimeout(timer);
  if (signIn.hidden) timer = setTimeout(() => update(false), isLoading ? POLL_WHILE_LOADING_MS : POLL_WHILE_IDLE_MS);
}

function refresh(): void {
  void update(true);
}

addStyles(styles);
document.documentElement.lang = language;
document.title = words.title;
document.querySelector("h1")?.replaceChildren(words.title);
signIn.querySelector("button")?.replaceChildren(words.signIn);
signIn.addEventListener("submit", (event) => {
  event.preventDefault();
  setToken(String(new FormData(signIn).get("token")));
  signIn.reset();
  refresh();
});
refresh();
