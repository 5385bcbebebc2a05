import { MARKETS } from "../../core/identifiers.ts";
import type { FileClaim } from "../../core/job.ts";
import { element } from "../dom.ts";
import { words } from "./words.ts";

type Field = keyof typeof words.fields;

function select(choices: [value: string, label: string][]): HTMLSelectElement {
  const options = [["", ""], ...choices].map(([value = "", label]) => element("option", { value }, label));
  return element("select", {}, ...options);
}

const CONTROLS: Record<Field, () => HTMLInputElement | HTMLSelectElement> = {
  market: () => select(MARKETS.map((market) => [market, market])),
  stockCode: () => element("input", { placeholder: "00700" }),
  reportType: () => element("input", { placeholder: "2024a4" }),
  kind: () => select(Object.entries(words.kinds)),
  title: () => element("input"),
  publishedOn: () => element("input", { type: "date" }),
};

/** Asks what a file is. A field left blank is for the file to say. */
export function claimForm(known: FileClaim, submit: (claim: object) => Promise<unknown>): HTMLFormElement {
  const fields = (Object.keys(CONTROLS) as Field[]).map((name) => {
    const control = Object.assign(CONTROLS[name](), { name, value: known[name] ?? "" });
    return element("label", {}, words.fields[name], control);
  });
  const force = element("input", { type: "checkbox" });
  const problem = element("p", { role: "alert" });
  const form = element(
    "form",
    { class: "claim" },
    ...fields,
    element("label", { class: "wide" }, force, words.force),
    element("button", {}, words.save),
    problem,
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const given = [...new FormData(form)]
      .map(([name, value]) => [name, String(value).trim()])
      .filter(([, value]) => value);
    submit({ ...Object.fromEntries(given), force: force.checked }).catch((error: Error) =>
      problem.replaceChildren(error.message),
    );
  });
  return form;
}
