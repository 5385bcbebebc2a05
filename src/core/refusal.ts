/** One thing wrong with a request: its cause, and a next step that works if followed. */
export interface Fault {
  error: string;
  suggestion: string;
}

/** Thrown for anything the caller can mend. Its words reach the caller, unlike those of any other error. */
export class Refusal extends Error {
  readonly faults: Fault[];

  constructor(faults: Fault[]) {
    super(joinFaults(faults).error);
    this.name = "Refusal";
    this.faults = faults;
  }
}

export function refuse(error: string, suggestion: string): never {
  throw new Refusal([{ error, suggestion }]);
}

/** JSON of a value's first items and levels only, since it may be of any size and depth. */
function outline(value: unknown, levels: number): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? String(value);
  if (levels === 0) return "...";
  if (Array.isArray(value)) return `[${value.slice(0, 30).map((item) => outline(item, levels - 1))}]`;
  const entries = Object.entries(value).slice(0, 30);
  return `{${entries.map(([key, item]) => `${JSON.stringify(key)}:${outline(item, levels - 1)}`)}}`;
}

/** Shows a caller's value inside a message, short enough that a huge value cannot flood it. */
export function quote(value: unknown): string {
  const text = typeof value === "string" ? value : outline(value, 3);
  const shown = text.length > 60 ? `${text.slice(0, 57).toWellFormed()}...` : text;
  return typeof value === "string" ? `'${shown}'` : shown;
}

const MAX_FAULTS_SHOWN = 20;

/** Joins the faults of one call into the single `{error, suggestion}` that callers receive. */
export function joinFaults(faults: Fault[]): Fault {
  const shown = faults.slice(0, MAX_FAULTS_SHOWN);
  const rest = faults.length > shown.length ? ` And ${faults.length - shown.length} more faults.` : "";
  return {
    error: shown.map((fault) => fault.error).join(" ") + rest,
    suggestion: [...new Set(shown.map((fault) => fault.suggestion))].join(" "),
  };
}
