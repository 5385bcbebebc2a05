import { reset } from "cloudflare:test";
import { vi } from "vitest";

// The Worker's test files share a runtime, which is slow to start. Each begins with empty stores, and with a Worker
// that remembers nothing of the last ones.
await reset();
vi.resetModules();
