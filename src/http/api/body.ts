import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { z } from "zod";
import { Refusal, refuse } from "../../core/refusal.ts";

export function limitBodyTo(bytes: number): MiddlewareHandler {
  const error = `The body is larger than ${Math.floor(bytes / 1e6)} MB.`;
  return bodyLimit({ maxSize: bytes, onError: () => refuse(error, "Send it in smaller parts.") });
}

export const limitJson = limitBodyTo(4_000_000);

export async function readJson<Schema extends z.ZodType>(c: Context, schema: Schema): Promise<z.infer<Schema>> {
  const body = await c.req.json().catch(() => refuse("The body is not valid JSON.", "Send it again, whole."));
  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  const suggestion = "Correct the field, and check that the command and the server are the same release of Folio.";
  throw new Refusal(
    parsed.error.issues.map(({ path, message }) => ({ error: `Field '${path.join(".")}': ${message}.`, suggestion })),
  );
}
