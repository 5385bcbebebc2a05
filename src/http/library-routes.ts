import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import { companySchema } from "../core/company.ts";
import { uploadPartSchema, uploadSchema } from "../core/document.ts";
import type { ReportKey } from "../core/identifiers.ts";
import { Refusal, refuse } from "../core/refusal.ts";
import type { Env } from "../env.ts";
import { listCompanies, mergeCompanies } from "../library/companies.ts";
import { listReports, readReport, readStoredPages, refuseUnknownReport } from "../library/inventory.ts";
import { addToUpload, beginUpload, commitUpload, removeReport } from "../library/uploads.ts";

const MAX_BODY_BYTES = 4_000_000;
const MAX_COMPANIES = 1000;
const ROWS_PER_REPLY = 1000;
const PAGES_PER_REPLY = 100;
const REPORT = "/api/reports/:market/:stockCode/:reportType";

async function readBody<Schema extends z.ZodType>(c: Context, schema: Schema): Promise<z.infer<Schema>> {
  const body = await c.req.json().catch(() => refuse("The body is not valid JSON.", "Send it again, whole."));
  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  const suggestion = "Correct the field, and check that the command and the server are the same release of Folio.";
  throw new Refusal(
    parsed.error.issues.map(({ path, message }) => ({ error: `Field '${path.join(".")}': ${message}.`, suggestion })),
  );
}

const after = (c: Context): string[] => (c.req.query("after") ?? "").split(" ");
const limitBody = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError: () => refuse("The body is larger than 4 MB.", "Send it in smaller parts."),
});

/** What the command line loads, reads out and removes reports through. Every route is safe to repeat. */
export const libraryRoutes = new Hono<{ Bindings: Env }>()
  .get("/api/companies", async (c) => c.json(await listCompanies(c.env, after(c), ROWS_PER_REPLY)))
  .put("/api/companies", limitBody, async (c) => {
    const records = await readBody(c, z.array(companySchema).max(MAX_COMPANIES));
    return c.json({ changed: await mergeCompanies(c.env, records) });
  })
  .get("/api/reports", async (c) => c.json(await listReports(c.env, after(c), ROWS_PER_REPLY)))
  .get(REPORT, async (c) => c.json(await readReport(c.env, c.req.param() as ReportKey)))
  .delete(REPORT, async (c) => {
    const key = c.req.param() as ReportKey;
    return (await removeReport(c.env, key)) ? c.json({}) : refuseUnknownReport(key);
  })
  .post("/api/uploads", limitBody, async (c) =>
    c.json({ id: await beginUpload(c.env, await readBody(c, uploadSchema)) }),
  )
  .put("/api/uploads/:id{\\d+}", limitBody, async (c) => {
    await addToUpload(c.env, Number(c.req.param("id")), await readBody(c, uploadPartSchema));
    return c.json({});
  })
  .post("/api/uploads/:id{\\d+}/commit", async (c) => {
    await commitUpload(c.env, Number(c.req.param("id")));
    return c.json({});
  })
  .get("/api/uploads/:id{\\d+}/pages/:from{\\d+}", async (c) =>
    c.json(await readStoredPages(c.env, Number(c.req.param("id")), Number(c.req.param("from")), PAGES_PER_REPLY)),
  );
