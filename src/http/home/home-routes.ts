import { Hono } from "hono";
import { etag } from "hono/etag";
import homeCode from "../../../dist/home.txt";
import { contentSecurityPolicy } from "../../charts/page/policy.ts";
import { hashSource } from "../../core/digest.ts";
import type { Env } from "../../env.ts";
import { log } from "../../log.ts";
import { publicOrigin } from "../../origin.ts";
import { readSetting } from "../../settings.ts";
import { homePage } from "./home-page.ts";
import { sampleChart } from "./samples.ts";

export const homeRoutes = new Hono<{ Bindings: Env }>().get("/", etag(), async (c) => {
  const needsToken = readSetting(c.env, "ACCESS_TOKEN") !== undefined && !readSetting(c.env, "PUBLIC_ACCESS");
  const origin = publicOrigin(c.req.raw, c.env);
  // The page says how to connect, which must not depend on the library being reachable.
  const cited = await sampleChart({ env: c.env, origin }).catch((error) => {
    log("sample_chart_failed", { cause: String(error) });
    return undefined;
  });
  return c.html(homePage({ origin, needsToken, cited }, homeCode), 200, {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": contentSecurityPolicy({ script: `'self' ${await hashSource(homeCode)}` }),
    "X-Content-Type-Options": "nosniff",
  });
});
