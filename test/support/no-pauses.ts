import { vi } from "vitest";

// A stand-in needs no courtesy, so the pauses between requests and before a retry are cut to a millisecond.
vi.mock("p-throttle", async (original) => {
  const { default: throttle } = await original();
  return { default: (options) => throttle({ ...options, interval: 1 }) };
});
vi.mock("p-retry", async (original) => {
  const library = await original();
  return { ...library, default: (attempt, options) => library.default(attempt, { ...options, minTimeout: 1 }) };
});
