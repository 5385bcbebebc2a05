import { execa } from "execa";

/** Tests run the bundle that would be deployed; it also loads far faster than its thousand modules one by one. */
export default async function build() {
  await execa("wrangler", ["deploy", "--dry-run", "--outdir", "dist/test-worker"], {
    preferLocal: true,
    env: { WRANGLER_SEND_METRICS: "false" },
  });
}
