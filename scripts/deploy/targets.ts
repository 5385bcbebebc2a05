// Wrangler ends without an error when the user declines one of its questions, so its list of targets is checked.
import { refuse } from "../../src/core/refusal.ts";

export function workersDevOrigin(targets: string[]): string {
  return (
    targets.find((target) => target.startsWith("https://")) ??
    refuse("Wrangler finished without deploying the Worker.", "See its output above, and deploy again.")
  );
}

export function isDomainAttached(targets: string[], domain: string): boolean {
  return targets.some((target) => target.startsWith(`${domain} (custom domain`));
}

export function requireDomain(targets: string[], domain: string): void {
  if (isDomainAttached(targets, domain)) return;
  refuse(
    `The Worker is deployed at ${workersDevOrigin(targets)}, but ${domain} was left as it was.`,
    "Free that name in Cloudflare's dashboard or give another --domain, and deploy again.",
  );
}
