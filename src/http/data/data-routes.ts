import { type Context, Hono } from "hono";
import { writeCsv } from "../../charts/data/csv.ts";
import { type DataSheet, sheetOf } from "../../charts/data/sheet.ts";
import { openData } from "../../charts/data/store.ts";
import type { Dataset } from "../../charts/model.ts";
import { contentSecurityPolicy } from "../../charts/page/policy.ts";
import { UUID } from "../../charts/storage/ids.ts";
import { hashSource } from "../../core/digest.ts";
import { joinFaults, Refusal } from "../../core/refusal.ts";
import type { Env } from "../../env.ts";
import { log } from "../../log.ts";
import { readSetting } from "../../settings.ts";
import { type Notice, noticePage } from "../notice-page.ts";
import { dataPage } from "./data-page.ts";
import { STYLE } from "./style.ts";

const DATA_FILE = new RegExp(`^(${UUID})\\.(html|xlsx|csv)$`);
const XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
const MAX_NAME_CHARACTERS = 60;

const NOTICES = {
  missing: {
    status: 404,
    en: ["There is no data here", "It may have expired, or the link may be incomplete. Ask for the figures again."],
    zh: ["找不到这份数据", "数据可能已过期，或链接不完整。可以请助手重新获取。"],
  },
  expired: {
    status: 410,
    en: ["This data has expired", "This server keeps data for a limited time. Ask for the figures again."],
    zh: ["这份数据已过期", "此服务器只在一段时间内保留数据。可以请助手重新获取。"],
  },
  unsigned: {
    status: 403,
    en: ["This link is incomplete", "Its signature is missing or has been changed. Copy the whole link and try again."],
    zh: ["链接不完整", "链接的签名缺失或已被改动。请复制完整的链接后重试。"],
  },
  failed: {
    status: 500,
    en: ["The data could not be loaded", "The fault lies with the server. Try again in a moment."],
    zh: ["数据加载失败", "服务器出现问题，请稍后重试。"],
  },
} satisfies Record<string, Notice>;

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
  if (typeof stored === "string") return noticePage(c, NOTICES[stored]);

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
  .use("/data/*", async (c, next) => {
    await next();
    c.header("X-Content-Type-Options", "nosniff");
    c.header("X-Robots-Tag", "noindex");
    c.header("Referrer-Policy", "no-referrer");
  })
  .get("/data/:file{.*}", serveData)
  .onError((error, c) => {
    log("data_link_failed", { cause: String(error) });
    const fault = error instanceof Refusal ? joinFaults(error.faults) : undefined;
    return noticePage(c, NOTICES.failed, fault && `${fault.error} ${fault.suggestion}`);
  });
