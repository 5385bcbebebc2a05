import { Hono } from "hono";
import { guard } from "./auth/guard.ts";
import { deleteExpiredCharts } from "./charts/storage/clean-up.ts";
import type { Env } from "./env.ts";
import { answerError } from "./http/answer-error.ts";
import { chartArchiveRoutes } from "./http/chart-archive-routes.ts";
import { chartRoutes } from "./http/chart-routes.ts";
import { dataRoutes } from "./http/data/data-routes.ts";
import { healthRoutes } from "./http/health.ts";
import { homeRoutes } from "./http/home/home-routes.ts";
import { libraryRoutes } from "./http/library-routes.ts";
import { mcpRoutes } from "./mcp/routes.ts";

const app = new Hono<{ Bindings: Env }>();

app.route("/", guard);
app.route("/", mcpRoutes);
app.route("/", libraryRoutes);
app.route("/", healthRoutes);
app.route("/", chartRoutes);
app.route("/", chartArchiveRoutes);
app.route("/", dataRoutes);
app.route("/", homeRoutes);
app.onError(answerError);

export default {
  fetch: app.fetch,
  scheduled: (_controller, env) => deleteExpiredCharts(env),
} satisfies ExportedHandler<Env>;
