import { availableParallelism } from "node:os";
import { cloudflareTest } from "@cloudflare/vitest-pool-workers";
import { defineConfig } from "vitest/config";

const timeouts = { testTimeout: 120_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    globalSetup: "test/support/build.ts",
    silent: "passed-only",
    // Most tests wait on a server or a command, so no core is kept back.
    maxWorkers: availableParallelism(),
    projects: [
      {
        plugins: [
          cloudflareTest({
            main: "dist/test-worker/index.js",
            wrangler: { configPath: "wrangler.toml" },
            miniflare: {
              d1Databases: ["SPARE_DB_A", "SPARE_DB_B", "SPARE_DB_C"],
              modulesRules: [{ type: "ESModule", include: ["**/test-worker/copy-*.js"] }],
            },
          }),
        ],
        test: {
          name: "worker",
          include: ["test/worker/**/*.test.ts"],
          isolate: false,
          setupFiles: "test/support/empty-stores.ts",
          ...timeouts,
        },
      },
      { test: { name: "node", include: ["test/{unit,scripts,browser}/**/*.test.ts"], ...timeouts } },
    ],
  },
});
