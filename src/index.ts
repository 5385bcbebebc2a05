import { Hono } from "hono";
import { guard } from "./auth/guard.ts";
import type { Env } from "./env.ts";
import { healthRoutes } from "./http/health.ts";
import { libraryRoutes } from "./http/library-routes.ts";
import { mcpRoutes } from "./mcp/routes.ts";

const app = new Hono<{ Bindings: Env }>();

app.route("/", guard);
app.route("/", mcpRoutes);
app.route("/", libraryRoutes);
app.route("/", healthRoutes);

export default { fetch: app.fetch } satisfies ExportedHandler<Env>;
