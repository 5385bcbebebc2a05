import { existsSync, statfsSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { adjustReserve, makeRoomFor } from "../../../scripts/server/disk-room.ts";
import { scratchFolder } from "../cli/fixtures.ts";

vi.mock("node:fs", async (original) => ({ ...(await original()), statfsSync: vi.fn() }));
const setFreeMegabytes = (bavail) => statfsSync.mockReturnValue({ bavail, bsize: 2 ** 20 });
const store = scratchFolder();

it("stops loading before the disk is full, and gives up its reserve to a read or a removal", () => {
  const passes = (method, path, bytes) => makeRoomFor(store, { method, path, bytes });
  const hasReserve = () => existsSync(join(store, "reserve.bin"));
  setFreeMegabytes(100);
  adjustReserve(store);
  expect([passes("PUT", "/api/uploads/1", 4e6), passes("DELETE", "/api/documents/a"), hasReserve()]).toEqual([
    true,
    true,
    true,
  ]);

  setFreeMegabytes(10);
  expect([passes("PUT", "/api/uploads/1", 4e6), passes("PUT", "/api/uploads/1", 1e6)]).toEqual([false, true]);

  setFreeMegabytes(0);
  expect([passes("PUT", "/api/uploads/1", 1e6), hasReserve()]).toEqual([false, true]);

  for (const request of ["POST /mcp", "GET /api/documents", "DELETE /api/documents/a"]) {
    setFreeMegabytes(0);
    expect([passes(...request.split(" ")), hasReserve()]).toEqual([true, false]);
    setFreeMegabytes(100);
    expect([passes("PUT", "/api/uploads/1", 4e6), hasReserve()]).toEqual([true, true]);
  }
});
