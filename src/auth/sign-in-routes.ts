import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { cors } from "hono/cors";
import { createFactory } from "hono/factory";
import type { Env } from "../env.ts";
import { readSetting } from "../settings.ts";
import { addressOf } from "./caller.ts";
import { handleConsent } from "./consent.ts";
import { deny, tooMany } from "./denial.ts";
import { authorizationServer, MCP_PATHS, signInOrigin } from "./grants.ts";
import { exceedsLimit } from "./limits.ts";

type SignInEnv = { Bindings: Env; Variables: { secret: string; origin: string; request: Request } };

const MAX_BODY_BYTES = 64 * 1024;
const RESOURCE_METADATA = "/.well-known/oauth-protected-resource";
const { createMiddleware } = createFactory<SignInEnv>();

/** Without a passphrase there is no sign-in, and clients learn so from a 404. */
const requirePassphrase = createMiddleware(async (c, next) => {
  const secret = readSetting(c.env, "ACCESS_TOKEN");
  if (!secret) return c.notFound();
  const origin = signInOrigin(c.req.raw, c.env);
  const { pathname, search } = new URL(c.req.url);
  c.set("secret", secret);
  c.set("origin", origin);
  c.set("request", new Request(origin + pathname + search, c.req.raw));
  return next();
});

/** Anyone may reach these routes, and each request writes to KV. */
const limitRate = createMiddleware(async (c, next) =>
  (await exceedsLimit(c.env.SIGN_IN_LIMIT, addressOf(c.req.raw))) ? deny(tooMany("sign-in requests")) : next(),
);

export const signInRoutes = new Hono<SignInEnv>();

// The library makes KV keys from the ids and tokens that it is sent, and KV throws on a key over 512 bytes.
signInRoutes.onError((error, c) => {
  if (!error.message.includes("exceeds key length limit")) throw error;
  return c.json({ error: "invalid_request", error_description: "An id or a token is too long." }, 400);
});

signInRoutes.use(
  "/oauth/*",
  limitRate,
  bodyLimit({ maxSize: MAX_BODY_BYTES, onError: (c) => c.json({ error: "invalid_request" }, 413) }),
);

signInRoutes.on(["GET", "POST"], "/oauth/authorize", requirePassphrase, ({ req, env, var: { request, secret } }) =>
  handleConsent({ request, env, secret, oauth: authorizationServer(req.raw, env).getOAuthApi(env) }),
);

for (const path of ["/oauth/token", "/oauth/register", "/.well-known/oauth-authorization-server"]) {
  signInRoutes.all(path, requirePassphrase, (c) =>
    authorizationServer(c.req.raw, c.env).fetch(c.var.request, c.env, c.executionCtx as ExecutionContext),
  );
}

for (const path of ["", ...MCP_PATHS]) {
  signInRoutes.on(["GET", "OPTIONS"], RESOURCE_METADATA + path, cors(), requirePassphrase, (c) =>
    c.json({
      resource: c.var.origin + (path || "/mcp"),
      resource_name: "Folio",
      authorization_servers: [c.var.origin],
      bearer_methods_supported: ["header"],
    }),
  );
}
