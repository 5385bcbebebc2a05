import { type Context, Hono } from "hono";
import { writeCsv } from "../../charts/data/csv.ts";
import { type DataSheet, sheetOf } from "../../charts/data/sheet.ts";
import { openData } from "../../charts/data/store.ts";
import type { Dataset } from "../../charts/model.ts";
import { contentSecurityPolicy } from "../../charts/page/policy.ts";
import { UUID } from "../../charts/storage/ids.ts";
import { hashSource } from "../../core/digest.ts";
import type { Env } from "../../env.ts";
import { log } from "../../log.ts";
import { readSetting } from "../../settings.ts";
import { DATA_NOTICES, failurePage, keepLinkPrivate } from "../link-notices.ts";
import { noticePage } from "../notice-page.ts";
import { dataPage } from "./data-page.ts";
import { STYLE } from "./style.ts";

const DATA_FILE = new RegExp(`^(${UUID})\\.(html|xlsx|csv)$`);
const XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
const MAX_NAME_CHARACTERS = 60;

/** The file is named from the title's letters and digits alone, which suits every file system and this header. */
function downloadHeaders({ title }: DataSheet, extension: string, type: string): Record<string, string> {
  const words = title.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["data"];
  const name = encodeURIComponent([...words.join("-")].slice(0, MAX_NAME_CHARACTERS).join(""));
  return {
    "Content-Type": type,
    "Content-Disposition": `attachment; filename="data.${extension}"; filename*=UTF-8''${name}.${extension}`,
  };
}

/** Data that was saved while the server still gave out reader links must not give them out now. */
function withoutReaderLinks(data: Dataset): Dataset {
  const documents = Object.entries(data.documents ?? {}).map(([id, one]) => [id, { ...one, readerUrl: undefined }]);
  return { ...data, documents: Object.fromEntries(documents) };
}

async function serveData(c: Context<{ Bindings: Env }>): Promise<Response> {
  const [, uuid, extension] = DATA_FILE.exec(c.req.param("file") ?? "") ?? [];
  const stored = uuid ? await openData(c.env, uuid, c.req.query("sig")) : "missing";
  if (typeof stored === "string") return noticePage(c, DATA_NOTICES[stored]);

  const sheet = sheetOf(readSetting(c.env, "SOURCE_LINKS") ? stored.data : withoutReaderLinks(stored.data));
  c.header("Cache-Control", "private, no-cache");
  if (extension === "csv")
    return c.body(writeCsv(sheet), 200, downloadHeaders(sheet, "csv", "text/csv; charset=utf-8"));
  if (extension === "xlsx") {
    // No other route pays for loading the Excel library.
    const { writeWorkbook } = await import("../../charts/data/workbook.ts");
    const bytes = (await writeWorkbook(sheet)) as Uint8Array<ArrayBuffer>;
    return c.body(bytes, 200, downloadHeaders(sheet, "xlsx", XLSX_TYPE));
  }
  return c.html(dataPage(sheet, new URL(c.req.url)), 200, {
    "Content-Security-Policy": contentSecurityPolicy({ style: await hashSource(STYLE) }),
  });
}

/** Data pages need no sign-in: the link itself is the key. */
export const dataRoutes = new Hono<{ Bindings: Env }>()
  .use("/data/*", keepLinkPrivate)
  .get("/data/:file{.*}", serveData)
  .onError((error, c) => {
    log("data_link_failed", { cause: String(error) });
    return failurePage(c, DATA_NOTICES, error);
  });
