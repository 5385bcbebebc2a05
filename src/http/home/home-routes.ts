import { Hono } from "hono";
import { etag } from "hono/etag";
import homeCode from "../../../dist/home.txt";
import { contentSecurityPolicy } from "../../charts/page/policy.ts";
import { hashSource } from "../../core/digest.ts";
import type { Env } from "../../env.ts";
import { publicOrigin } from "../../origin.ts";
import { readSetting } from "../../settings.ts";
import { homePage } from "./home-page.ts";

export const homeRoutes = new Hono<{ Bindings: Env }>().get("/", etag(), async (c) => {
  const needsToken = readSetting(c.env, "ACCESS_TOKEN") !== undefined && !readSetting(c.env, "PUBLIC_ACCESS");
  return c.html(homePage(publicOrigin(c.req.raw, c.env), needsToken, homeCode), 200, {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": contentSecurityPolicy({ script: `'self' ${await hashSource(homeCode)}` }),
    "X-Content-Type-Options": "nosniff",
  });
});
