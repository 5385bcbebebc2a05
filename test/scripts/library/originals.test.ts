import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, it, onTestFinished } from "vitest";
import { LibraryClient } from "../../../scripts/library/client.ts";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");
const ORIGINAL = { hash: "0".repeat(64), name: "kites.pdf", size: 9 };

async function libraryThatSends(body) {
  const server = createServer((_, response) => {
    response.writeHead(200, { "content-type": "application/octet-stream" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return new LibraryClient(`http://127.0.0.1:${server.address().port}`);
}

it("keeps an original that is read only after a garbage collection, as in an export", async () => {
  const file = await (await libraryThatSends("All kites")).getOriginal(ORIGINAL);
  for (let round = 0; round < 3; round++) await sleep(10).then(() => collectGarbage());
  await sleep(10);
  expect(await text(file)).toBe("All kites");
});

it("refuses an original that arrives short", async () => {
  const file = await (await libraryThatSends("All")).getOriginal(ORIGINAL);
  await expect(text(file)).rejects.toThrow("3 of the 9 bytes of kites.pdf");
});
