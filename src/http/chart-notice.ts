import type { Context } from "hono";
import type { Closed } from "../charts/storage/open-chart.ts";
import { noticePage } from "./notice-page.ts";

const NOTICES = {
  missing: {
    status: 404,
    en: ["There is no chart here", "It may have expired, or the link may be incomplete. Ask for it to be drawn again."],
    zh: ["找不到这张图表", "图表可能已过期，或链接不完整。可以请助手重新生成。"],
  },
  expired: {
    status: 410,
    en: ["This chart has expired", "This server keeps charts for a limited time. Ask for it to be drawn again."],
    zh: ["这张图表已过期", "此服务器只在一段时间内保留图表。可以请助手重新生成。"],
  },
  unsigned: {
    status: 403,
    en: ["This link is incomplete", "Its signature is missing or has been changed. Copy the whole link and try again."],
    zh: ["链接不完整", "链接的签名缺失或已被改动。请复制完整的链接后重试。"],
  },
  failed: {
    status: 500,
    en: ["The chart could not be loaded", "The fault lies with the server. Try again in a moment."],
    zh: ["图表加载失败", "服务器出现问题，请稍后重试。"],
  },
} as const;

/** The page shown in place of a chart. */
export function chartNotice(c: Context, reason: Closed | "failed", detail?: string): Promise<Response> {
  return noticePage(c, NOTICES[reason], detail);
}
