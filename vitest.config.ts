import { availableParallelism } from "node:os";
import { cloudflareTest } from "@cloudflare/vitest-pool-workers";
import { defineConfig } from "vitest/config";

const timeouts = { testTimeout: 120_000, hookTimeout: 180_000 };
/** These mock a module, count child processes or need real pauses, so each gets a process of its own. Other files share one. */
const ISOLATED = ["deploy/deploy", "ingest/pool", "server/full-disk", "sources/sources"].map(
  (name) => `test/scripts/${name}.test.ts`,
);

export default defineConfig({
  test: {
    globalSetup: "test/support/build.ts",
    silent: "passed-only",
    // Many tests wait on a server, a command or a browser, which leaves room for one more file than there are cores.
    maxWorkers: availableParallelism() + 1,
    projects: [
      {
        plugins: [
          cloudflareTest({
            main: "dist/test-worker/index.js",
            wrangler: { configPath: "wrangler.toml" },
            miniflare: {
              d1Databases: ["SPARE_DB_A", "SPARE_DB_B", "SPARE_DB_C"],
              modulesRules: [{ type: "ESModule", include: ["**/test-worker/bundle.js"] }],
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
      {
        test: {
          name: "node",
          include: ["test/{unit,scripts,browser}/**/*.test.ts"],
          exclude: ISOLATED,
          isolate: false,
          setupFiles: "test/support/no-pauses.ts",
          ...timeouts,
        },
      },
      { test: { name: "isolated", include: ISOLATED, ...timeouts } },
    ],
  },
});
