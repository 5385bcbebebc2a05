import { Hono } from "hono";
import { guard } from "./auth/guard.ts";
import { deleteExpiredCharts } from "./charts/storage/clean-up.ts";
import { type JobMessage, RESTART_CRON } from "./core/job.ts";
import type { Env } from "./env.ts";
import { answerError } from "./http/answer-error.ts";
import { documentRoutes } from "./http/api/document-routes.ts";
import { jobRoutes } from "./http/api/job-routes.ts";
import { uploadRoutes } from "./http/api/upload-routes.ts";
import { chartArchiveRoutes } from "./http/chart-archive-routes.ts";
import { chartRoutes } from "./http/chart-routes.ts";
import { dataRoutes } from "./http/data/data-routes.ts";
import { healthRoutes } from "./http/health.ts";
import { homeRoutes } from "./http/home/home-routes.ts";
import { libraryPageRoutes } from "./http/library-page.ts";
import { readerRoutes } from "./http/reader/reader-routes.ts";
import { cleanUpLibrary } from "./library/purge.ts";
import { keepLoading } from "./loading/upkeep.ts";
import { mcpRoutes } from "./mcp/routes.ts";

const app = new Hono<{ Bindings: Env }>();

app.route("/", guard);
app.route("/", mcpRoutes);
app.route("/", documentRoutes);
app.route("/", uploadRoutes);
app.route("/", jobRoutes);
app.route("/", libraryPageRoutes);
app.route("/", healthRoutes);
app.route("/", chartRoutes);
app.route("/", chartArchiveRoutes);
app.route("/", dataRoutes);
app.route("/", readerRoutes);
app.route("/", homeRoutes);
app.onError(answerError);

export default {
  fetch: app.fetch,
  async scheduled({ cron }, env) {
    await Promise.all([
      deleteExpiredCharts(env),
      cleanUpLibrary(env),
      keepLoading(env, { afterRestart: cron === RESTART_CRON }),
    ]);
  },
  async queue({ messages }, env) {
    // Imported here, so that the readers and sources cost other requests nothing.
    const { runJob } = await import("./loading/run-job.ts");
    for (const { body } of messages) await runJob(env, body);
  },
} satisfies ExportedHandler<Env, JobMessage>;
