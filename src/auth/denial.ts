import type { Fault } from "../core/refusal.ts";

/** Why a request may not pass. */
export interface Denial extends Fault {
  status: 401 | 403 | 429;
  headers?: Record<string, string>;
}

export function tooMany(what: string): Denial {
  return {
    status: 429,
    error: `Too many ${what} from this caller.`,
    suggestion: "Wait a minute and try again.",
    headers: { "retry-after": "60" },
  };
}

export function deny({ status, headers, error, suggestion }: Denial): Response {
  return Response.json({ error, suggestion }, { status, headers });
}
