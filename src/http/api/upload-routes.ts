import { Hono } from "hono";
import { z } from "zod";
import { ORIGINAL_PART_BYTES, uploadPartSchema, uploadSchema } from "../../core/upload.ts";
import type { Env } from "../../env.ts";
import { findCopy } from "../../library/documents.ts";
import { CopyChanged } from "../../library/lookup-error.ts";
import {
  beginOriginal,
  deleteUnusedOriginals,
  putOriginal,
  readOriginal,
  resumeOriginal,
} from "../../library/originals.ts";
import { readPageRows } from "../../library/pages.ts";
import { addToUpload, beginUpload, commitUpload, UploadYielded } from "../../library/uploads.ts";
import { answerError } from "../answer-error.ts";
import { limitBodyTo, limitJson, readJson } from "./body.ts";

const PAGES_PER_REPLY = 100;
const UPLOAD = "/api/uploads/:copy{\\d+}";
const ORIGINAL = "/api/originals/:hash{[0-9a-f]{64}}";

const limitPart = limitBodyTo(ORIGINAL_PART_BYTES);
const partsSchema = z.array(z.object({ partNumber: z.number(), etag: z.string() }));

/** What the command sends and reads back a document's pages and original files through. */
export const uploadRoutes = new Hono<{ Bindings: Env }>()
  .post("/api/uploads", limitJson, async (c) =>
    c.json({ id: await beginUpload(c.env, await readJson(c, uploadSchema)) }),
  )
  .put(UPLOAD, limitJson, async (c) => {
    await addToUpload(c.env, Number(c.req.param("copy")), await readJson(c, uploadPartSchema));
    return c.json({});
  })
  .post(`${UPLOAD}/commit`, async (c) => c.json(await commitUpload(c.env, Number(c.req.param("copy")))))
  .get(`${UPLOAD}/pages/:from{\\d+}`, async (c) => {
    const found = await findCopy(c.env, Number(c.req.param("copy")));
    if (!found) throw new CopyChanged();
    return c.json(await readPageRows(c.env, found.document, Number(c.req.param("from")), PAGES_PER_REPLY));
  })
  .get(ORIGINAL, async (c) => {
    const file = await readOriginal(c.env, c.req.param("hash"));
    if (file) return c.body(file.body, 200, { "content-type": "application/octet-stream" });
    return c.json({ error: "No such original is stored.", suggestion: "Load the document's file again." }, 404);
  })
  .put(ORIGINAL, limitPart, async (c) => {
    await putOriginal(c.env, c.req.param("hash"), await c.req.arrayBuffer());
    return c.json({});
  })
  .delete(ORIGINAL, async (c) => {
    await deleteUnusedOriginals(c.env, [c.req.param("hash")]);
    return c.json({});
  })
  .post(`${ORIGINAL}/parts`, async (c) => c.json({ uploadId: await beginOriginal(c.env, c.req.param("hash")) }))
  .put(`${ORIGINAL}/parts/:number{\\d+}`, limitPart, async (c) => {
    const upload = resumeOriginal(c.env, c.req.param("hash"), c.req.query("uploadId") ?? "");
    return c.json(await upload.uploadPart(Number(c.req.param("number")), await c.req.arrayBuffer()));
  })
  .post(`${ORIGINAL}/complete`, limitJson, async (c) => {
    await resumeOriginal(c.env, c.req.param("hash"), c.req.query("uploadId") ?? "").complete(
      await readJson(c, partsSchema),
    );
    return c.json({});
  })
  .onError((error, c) => {
    if (error instanceof UploadYielded) {
      const cause = "The upload has expired, or a later write of the same document came first.";
      return c.json({ error: cause, suggestion: "Run `folio list` to see what is loaded now." }, 409);
    }
    if (error instanceof CopyChanged) {
      const cause = "The document was replaced or removed while it was being read.";
      return c.json({ error: cause, suggestion: "Run the command again." }, 409);
    }
    return answerError(error, c);
  });
