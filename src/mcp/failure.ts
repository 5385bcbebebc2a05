import type { CallToolResult } from "@modelcontextprotocol/server";
import { type Fault, joinFaults, Refusal } from "../core/refusal.ts";
import { storeLimitOf } from "../core/store-limits.ts";

/** Words any thrown error for the caller. An unexpected one reveals only the id that its log line carries. */
export function wordFailure(error: unknown, logId: string): Fault {
  if (error instanceof Refusal) return joinFaults(error.faults);
  const limit = storeLimitOf(error);
  if (limit) return limit;
  return {
    error: `The server's store failed or did not answer (log id ${logId}).`,
    suggestion: "It is safe to retry the same call. If it fails again, give the log id to the server's operator.",
  };
}

export function failureResult(fault: Fault): CallToolResult {
  return { isError: true, content: [{ type: "text", text: JSON.stringify(fault) }] };
}
