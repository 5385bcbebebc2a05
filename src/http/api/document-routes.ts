import { type Context, Hono } from "hono";
import { z } from "zod";
import { companySchema } from "../../core/company.ts";
import { documentHeaderSchema, headerChangesSchema } from "../../core/document.ts";
import type { ReportKey } from "../../core/identifiers.ts";
import type { Env } from "../../env.ts";
import { changeDocument, removeDocument, removePeriod } from "../../library/changes.ts";
import { listCompanies, mergeCompanies } from "../../library/companies.ts";
import {
  type FoundDocument,
  findBestDocument,
  findDocument,
  listBestDocuments,
  listDocuments,
} from "../../library/documents.ts";
import { readFigures } from "../../library/figures.ts";
import { retryIfCopyChanged } from "../../library/lookup-error.ts";
import { limitJson, readJson } from "./body.ts";

type ApiContext = Context<{ Bindings: Env }>;

const MAX_COMPANIES = 1000;
const ROWS_PER_REPLY = 1000;
/** A period, which stands for its best document. */
const PERIOD = "/api/reports/:market/:stockCode/:reportType";
const DOCUMENT = "/api/documents/:id";

const changesSchema = headerChangesSchema.extend({ force: z.boolean().optional() });

/** The key of the last row of the reply before, its parts joined by spaces. */
const after = (c: Context): string[] => (c.req.query("after") ?? "").split(" ");

function answerNotLoaded(c: ApiContext): Response {
  const error = `The report ${Object.values(c.req.param()).join(" ")} is not in the library.`;
  // A period has always been refused with 400, and programs may rely on that.
  return c.json({ error, suggestion: "Run `folio list` to see what is." }, c.req.param("id") ? 404 : 400);
}

/** A document but for its pages, which are read from /api/uploads by the copy's number, given here as `id`. */
function answerDocument(c: ApiContext, find: () => Promise<FoundDocument | undefined>): Promise<Response> {
  return retryIfCopyChanged(async () => {
    const found = await find();
    if (!found) return answerNotLoaded(c);
    const { document, chapters, periodEnds } = found;
    const figures = (await readFigures(c.env, [document])).get(document.copy);
    return c.json({
      id: document.copy,
      document,
      header: documentHeaderSchema.parse({ ...document, periodEnd: periodEnds.bySource }),
      analysis: { periodEnd: periodEnds.byPages, outline: { chapters, statements: document.statements }, ...figures },
      pageCount: document.pageCount,
    });
  });
}

/** What the command lists, reads out, changes and removes documents through. Every route is safe to repeat. */
export const documentRoutes = new Hono<{ Bindings: Env }>()
  .get("/api/companies", async (c) => c.json(await listCompanies(c.env, after(c), ROWS_PER_REPLY)))
  .put("/api/companies", limitJson, async (c) => {
    const records = await readJson(c, z.array(companySchema).max(MAX_COMPANIES));
    return c.json({ changed: await mergeCompanies(c.env, records) });
  })
  .get("/api/documents", async (c) => c.json(await listDocuments(c.env, c.req.query("after") ?? "", ROWS_PER_REPLY)))
  .get(DOCUMENT, (c) => answerDocument(c, () => findDocument(c.env, c.req.param("id"))))
  .patch(DOCUMENT, limitJson, async (c) => {
    const changed = await changeDocument(c.env, c.req.param("id"), await readJson(c, changesSchema));
    return changed ? c.json(changed) : answerNotLoaded(c);
  })
  .delete(DOCUMENT, async (c) => ((await removeDocument(c.env, c.req.param("id"))) ? c.json({}) : answerNotLoaded(c)))
  .get("/api/reports", async (c) => {
    const documents = await listBestDocuments(c.env, after(c), ROWS_PER_REPLY);
    return c.json(documents.map((document) => ({ ...document, database: document.holder })));
  })
  .get(PERIOD, (c) => answerDocument(c, () => findBestDocument(c.env, c.req.param() as ReportKey)))
  .delete(PERIOD, async (c) =>
    (await removePeriod(c.env, c.req.param() as ReportKey)) ? c.json({}) : answerNotLoaded(c),
  );
