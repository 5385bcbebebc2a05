import type { Context } from "hono";
import { accepts } from "hono/accepts";
import { escapeMarkup, pageStart } from "../charts/page/markup.ts";
import { contentSecurityPolicy } from "../charts/page/policy.ts";
import { hashSource } from "../core/digest.ts";

type Wording = readonly [heading: string, advice: string];

export interface Notice {
  status: 403 | 404 | 410 | 500;
  en: Wording;
  zh: Wording;
}

const STYLE =
  "body{max-width:32rem;margin:22vh auto 0;padding:0 1.5rem;font:1rem/1.6 system-ui,sans-serif}" +
  "h1{font-size:1.5rem;line-height:1.25}p{opacity:.75}";

/** The page shown when a link does not open, in the browser's language. A `detail` replaces the notice's advice. */
export async function noticePage(c: Context, { status, en, zh }: Notice, detail?: string): Promise<Response> {
  const match = (asked: { type: string }[]): string => (asked[0]?.type.startsWith("zh") ? "zh" : "en");
  const language = accepts(c, { header: "Accept-Language", supports: ["en", "zh"], default: "en", match });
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
