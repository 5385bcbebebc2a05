import { expect, it } from "vitest";
import { failure, rpc } from "../../support/worker.ts";

it("answers a ping", async () => {
  expect(await rpc("ping")).toEqual({});
});

it("words an unknown tool as a failure", async () => {
  expect((await failure("drawUnicorn", {})).error).toBe("Unknown tool 'drawUnicorn'.");
});

it("refuses a request over 5 MB as a failed call", async () => {
  const { error } = await failure("createBarChart", { title: "x".repeat(5.3e6) });
  expect(error).toContain("limit of 5 MB");
});
