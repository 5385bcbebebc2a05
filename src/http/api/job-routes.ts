import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import { toHex } from "../../core/digest.ts";
import { DOCUMENT_KINDS } from "../../core/document.ts";
import { MARKETS, parseReportType } from "../../core/identifiers.ts";
import { type Job, type JobRequest, MAX_SERVER_FILE_BYTES } from "../../core/job.ts";
import { quote, refuse } from "../../core/refusal.ts";
import type { Env } from "../../env.ts";
import { findDocument } from "../../library/documents.ts";
import { deleteEndedJob, findJob, listJobs } from "../../library/jobs.ts";
import { deleteUnusedOriginals, putOriginal } from "../../library/originals.ts";
import { ensureJob, requireQueue } from "../../loading/start-job.ts";
import { limitJson, readJson } from "./body.ts";

type FileRequest = JobRequest & { kind: "file" };

const JOBS_LISTED = 200;

const correctionSchema = z.object({
  market: z.enum(MARKETS).optional(),
  stockCode: z.string().max(40).optional(),
  reportType: z.string().max(40).optional(),
  kind: z.enum(DOCUMENT_KINDS).optional(),
  title: z.string().max(500).optional(),
  publishedOn: z.iso.date().optional(),
  force: z.boolean().optional(),
});

function refuseTooLarge(): never {
  refuse(
    `The file is over ${MAX_SERVER_FILE_BYTES / 1024 / 1024} MB, which is more than the server can read.`,
    "Load it from your computer with: folio ingest FILE --url URL",
  );
}

function toClaim({
  force,
  reportType,
  ...claim
}: z.infer<typeof correctionSchema>): Pick<FileRequest, "claim" | "force"> {
  const period =
    reportType &&
    (parseReportType(reportType) ??
      refuse(`${quote(reportType)} is not a report type.`, "Write it as 2024a4, 2025h2, 2025q1 or 2025q3."));
  return { claim: { ...claim, reportType: period }, force };
}

const hasEnded = (job: Job): boolean => job.status !== "loading";

/** Files that the server reads itself, and the jobs that do it. The library page works through these. */
export const jobRoutes = new Hono<{ Bindings: Env }>()
  .get("/api/jobs", async (c) => c.json(await listJobs(c.env, JOBS_LISTED)))
  .post("/api/files", bodyLimit({ maxSize: MAX_SERVER_FILE_BYTES, onError: refuseTooLarge }), async (c) => {
    requireQueue(c.env);
    const bytes = await c.req.arrayBuffer();
    if (bytes.byteLength === 0) refuse("The file is empty.", "Download the report again.");
    const hash = toHex(await crypto.subtle.digest("SHA-256", bytes));
    await putOriginal(c.env, hash, bytes);
    const file = { hash, name: (c.req.query("name") || "upload").slice(-200).toWellFormed(), size: bytes.byteLength };
    return c.json(await ensureJob(c.env, { kind: "file", file, claim: {} }, hasEnded));
  })
  .put("/api/jobs/:name", limitJson, async (c) => {
    const { request } =
      (await findJob(c.env, c.req.param("name"))) ?? refuse("There is no such job.", "Upload the file again.");
    const correction = toClaim(await readJson(c, correctionSchema));
    return c.json(await ensureJob(c.env, request.kind === "file" ? { ...request, ...correction } : request, hasEnded));
  })
  .delete("/api/jobs/:name", async (c) => {
    const request = await deleteEndedJob(c.env, c.req.param("name"));
    await deleteUnusedOriginals(c.env, request?.kind === "file" ? [request.file.hash] : []);
    return c.json({});
  })
  .post("/api/documents/:id/refile", limitJson, async (c) => {
    const { document } =
      (await findDocument(c.env, c.req.param("id"))) ?? refuse("The document has been removed.", "Reload the page.");
    const [file, ...others] = document.originals ?? [];
    if (!file || others.length > 0) {
      refuse(
        "The server can file a document anew only from its one original.",
        "Load its files again with `folio ingest` and flags that say what it is.",
      );
    }
    if (file.size > MAX_SERVER_FILE_BYTES) refuseTooLarge();
    const { claim, force } = toClaim(await readJson(c, correctionSchema));
    const request = {
      kind: "file",
      file,
      claim: { ...claim, sourceUrl: document.sourceUrl },
      force,
      refiles: document.id,
    } as const;
    return c.json(await ensureJob(c.env, request, hasEnded));
  });
