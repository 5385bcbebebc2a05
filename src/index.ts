import { Hono } from "hono";
import { guard } from "./auth/guard.ts";
import type { Env } from "./env.ts";
import { mcpRoutes } from "./mcp/routes.ts";

const app = new Hono<{ Bindings: Env }>();

app.route("/", guard);
app.route("/", mcpRoutes);

export default { fetch: app.fetch } satisfies ExportedHandler<Env>;
