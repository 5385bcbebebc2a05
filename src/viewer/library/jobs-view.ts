import type { Job, JobFault } from "../../core/job.ts";
import { button, element } from "../dom.ts";
import { request } from "./api.ts";
import { claimForm } from "./claim-form.ts";
import { words } from "./words.ts";

function titleOf({ request: asked, name }: Job): string {
  if (asked.kind === "file") return asked.file.name;
  return asked.kind === "lists" ? words.lists(asked.market) : name;
}

function jobRow(job: Job, onChange: () => void): HTMLElement {
  const { request: asked, status, items } = job;
  const path = `jobs/${encodeURIComponent(job.name)}`;
  const loaded = items.filter((item) => item.status === "loaded").length;
  const failures = items.filter((item) => item.status === "failed");
  const faultLine = (fault?: JobFault, whose = ""): HTMLElement | undefined =>
    fault && element("p", {}, `${whose} ${fault.error} ${fault.suggestion}`);
  const needsClaim = asked.kind === "file" && failures[0]?.fault?.cause === "unidentified";
  const actions = [
    failures.length + Number(status === "failed") > 0 &&
      !needsClaim &&
      button(words.retry, () => request("PUT", path, {}).finally(onChange)),
    status !== "loading" && button(words.dismiss, () => request("DELETE", path).finally(onChange)),
  ];
  const summary = [
    words.status[status],
    asked.kind === "file" ? items[0]?.reportType : items.length > 0 && words.progress(loaded, items.length),
  ];
  return element(
    "li",
    { class: status },
    element(
      "div",
      { class: "line" },
      element("strong", {}, titleOf(job)),
      element("span", {}, summary.filter(Boolean).join(" · ")),
      ...actions,
    ),
    status === "loading" && element("progress", loaded > 0 ? { value: String(loaded / items.length) } : {}),
    status !== "loading" && faultLine(job.fault),
    ...failures.map(({ fault, reportType }) => faultLine(fault, reportType)),
    needsClaim && claimForm(asked.claim, (claim) => request("PUT", path, claim).then(onChange)),
  );
}

/** The list of jobs. A job that has not moved keeps its row, and with it whatever is being typed there. */
export function jobsView(onChange: () => void): { node: HTMLElement; show(jobs: Job[]): void } {
  const list = element("ul", { class: "jobs" });
  const node = element("section", { hidden: "" }, element("h2", {}, words.jobs), list);
  let rows = new Map<string, HTMLElement>();
  return {
    node,
    show(jobs) {
      const keyOf = ({ name, run, status, updatedAt }: Job): string => `${name} ${run} ${status} ${updatedAt}`;
      const next = new Map(jobs.map((job) => [keyOf(job), rows.get(keyOf(job)) ?? jobRow(job, onChange)]));
      for (const [key, row] of rows) if (!next.has(key)) row.remove();
      for (const [at, row] of [...next.values()].entries())
        if (!row.isConnected) list.insertBefore(row, list.children[at] ?? null);
      rows = next;
      node.hidden = jobs.length === 0;
    },
  };
}
