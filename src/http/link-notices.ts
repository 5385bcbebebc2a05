/** What chart links and data links have in common: the reasons why one does not open, and the headers of every answer. */
import type { Context, MiddlewareHandler } from "hono";
import type { Closed } from "../charts/storage/open-chart.ts";
import { joinFaults, Refusal } from "../core/refusal.ts";
import { type Notice, noticePage } from "./notice-page.ts";

type LinkNotices = Record<Closed | "failed", Notice>;

const UNSIGNED: Notice = {
  status: 403,
  en: ["This link is incomplete", "Its signature is missing or has been changed. Copy the whole link and try again."],
  zh: ["链接不完整", "链接的签名缺失或已被改动。请复制完整的链接后重试。"],
};

interface Subject {
  en: { name: string; plural: string; remedy: string };
  zh: { name: string; thisOne: string; remedy: string };
}

function noticesAbout({ en, zh }: Subject): LinkNotices {
  return {
    missing: {
      status: 404,
      en: [`There is no ${en.name} here`, `It may have expired, or the link may be incomplete. ${en.remedy}`],
      zh: [`找不到${zh.thisOne}`, `${zh.name}可能已过期，或链接不完整。${zh.remedy}`],
    },
    expired: {
      status: 410,
      en: [`This ${en.name} has expired`, `This server keeps ${en.plural} for a limited time. ${en.remedy}`],
      zh: [`${zh.thisOne}已过期`, `此服务器只在一段时间内保留${zh.name}。${zh.remedy}`],
    },
    unsigned: UNSIGNED,
    failed: {
      status: 500,
      en: [`The ${en.name} could not be loaded`, "The fault lies with the server. Try again in a moment."],
      zh: [`${zh.name}加载失败`, "服务器出现问题，请稍后重试。"],
    },
  };
}

export const CHART_NOTICES = noticesAbout({
  en: { name: "chart", plural: "charts", remedy: "Ask for it to be drawn again." },
  zh: { name: "图表", thisOne: "这张图表", remedy: "可以请助手重新生成。" },
});

export const DATA_NOTICES = noticesAbout({
  en: { name: "data", plural: "data", remedy: "Ask for the figures again." },
  zh: { name: "数据", thisOne: "这份数据", remedy: "可以请助手重新获取。" },
});

/** The page for an error. Only a refusal's own words are shown. */
export function failurePage(c: Context, { failed }: LinkNotices, error: Error): Promise<Response> {
  const fault = error instanceof Refusal ? joinFaults(error.faults) : undefined;
  return noticePage(c, failed, fault && `${fault.error} ${fault.suggestion}`);
}

/** The link is the key, so it must reach neither a search engine nor another site. */
export const keepLinkPrivate: MiddlewareHandler = async (c, next) => {
  await next();
  c.header("X-Content-Type-Options", "nosniff");
  c.header("X-Robots-Tag", "noindex");
  c.header("Referrer-Policy", "no-referrer");
};
