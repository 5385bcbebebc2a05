// The command's own advice for refusals from the core, which knows nothing of flags.
import { type Fault, joinFaults, Refusal } from "../../src/core/refusal.ts";
import { type KeyField, Unidentified } from "../../src/extract/identify/unidentified.ts";

const FLAGS: Record<KeyField, string> = { market: "--market", stockCode: "--code", reportType: "--report-type" };
const EXAMPLES: Record<KeyField, string> = {
  market: " (CN-A, HK or US)",
  stockCode: "",
  reportType: " (such as 2024a4)",
};

function adviceFor({ problem, fields }: Unidentified, sourceUrl: string | undefined): string {
  const flags = fields.map((field) => FLAGS[field]).join(" and ");
  if (sourceUrl) return `Download it and load it with ${flags} and --source-url ${sourceUrl}.`;
  if (problem === "contradicted")
    return `Correct ${flags} (or the file's name or list row), or add --force to file it as given.`;
  const orList = fields.includes("stockCode") ? ", or load a company list that has its name with --companies" : "";
  return `Say what it is with ${fields.map((field) => FLAGS[field] + EXAMPLES[field]).join(" and ")}${orList}.`;
}

/** An error's cause and remedy. `sourceUrl` is given for a download. */
export function explain(error: Error, sourceUrl?: string): Fault {
  if (error instanceof Unidentified) return { error: error.message, suggestion: adviceFor(error, sourceUrl) };
  if (!(error instanceof Refusal)) {
    return { error: `${error.message}.`, suggestion: "Run the command again; if this repeats, report it." };
  }
  const fault = joinFaults(error.faults);
  if (!/\bencoding\b/.test(fault.error)) return fault;
  return { ...fault, suggestion: "Name its encoding, as in --encoding gbk or --encoding big5, or save it as UTF-8." };
}
