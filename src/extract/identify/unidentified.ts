import { Refusal } from "../../core/refusal.ts";

const FIELD_NAMES = { market: "market", stockCode: "stock code", reportType: "report type" };
export type KeyField = keyof typeof FIELD_NAMES;

/** A document that cannot be filed. It names the fields at fault, so that each door can word its own advice. */
export class Unidentified extends Refusal {
  constructor(
    error: string,
    readonly problem: "missing" | "contradicted",
    readonly fields: KeyField[],
  ) {
    const names = fields.map((field) => FIELD_NAMES[field]).join(" and ");
    super([
      { error, suggestion: problem === "missing" ? `Give its ${names}.` : `Correct the ${names} that was given.` },
    ]);
  }
}

export const missing = (doubt: string, fields: KeyField[]): Unidentified =>
  new Unidentified(`The file ${doubt}.`, "missing", fields);

export const contradicted = (says: string, given: string, field: KeyField): Unidentified =>
  new Unidentified(`The file says it is ${says}, not ${given}.`, "contradicted", [field]);
