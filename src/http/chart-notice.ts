import type { Context } from "hono";
import { accepts } from "hono/accepts";
import { escapeMarkup, pageStart } from "../charts/page/markup.ts";
import { contentSecurityPolicy } from "../charts/page/policy.ts";
import type { Closed } from "../charts/storage/open-chart.ts";
import { hashSource } from "../core/digest.ts";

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

const STYLE =
  "body{max-width:32rem;margin:22vh auto 0;padding:0 1.5rem;font:1rem/1.6 system-ui,sans-serif}" +
  "h1{font-size:1.5rem;line-height:1.25}p{opacity:.75}";

/** The page shown in place of a chart, in the reader's language since the chart's is not known. */
export async function chartNotice(c: Context, reason: Closed | "failed", detail?: string): Promise<Response> {
  const match = (asked: { type: string }[]): string => (asked[0]?.type.startsWith("zh") ? "zh" : "en");
  const language = accepts(c, { header: "Accept-Language", supports: ["en", "zh"], default: "en", match });
  const { status, en, zh } = NOTICES[reason];
  const [heading, advice] = language === "zh" ? zh : en;
  const html = `${pageStart(language, heading)}
<style>${STYLE}</style>
</head>
<body><main><h1>${heading}</h1><p>${escapeMarkup(detail ?? advice)}</p></main></body>
</html>
`;
  return c.html(html, status, {
    "Cache-Control": "no-store",
    "Content-Security-Policy": contentSecurityPolicy({ style: await hashSource(STYLE) }),
  });
}
