import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { LIVE_ORIGINS } from "../../../../src/sources/origins.ts";
import { cninfoStandIn } from "./cninfo.ts";
import { BLOCK_PAGE, edgarStandIn } from "./edgar.ts";
import { hkexnewsStandIn } from "./hkexnews.ts";

export const CONTACT = "Fictional Research desk@example.com";

const FAULTS = {
  403: (response) => response.writeHead(403).end(BLOCK_PAGE),
  429: (response) => response.writeHead(429, { "retry-after": "600" }).end(),
  "brief 429": (response) => response.writeHead(429, { "retry-after": "1" }).end(),
  404: (response) => response.writeHead(404).end(),
  503: (response) => response.writeHead(503).end(),
  empty: (response) => response.end(),
  "block page": (response) => response.end(BLOCK_PAGE),
  "error page": (response) => response.end("<html><title>Service Unavailable</title><p>Come back soon.</p></html>"),
  "endless redirect": (response) => response.writeHead(302, { location: response.req.url }).end(),
  "no length": (response, body) => response.write(body, () => response.end()),
  "other shape": (response) => response.end('{"data":[]}'),
  cut(response, body) {
    response.writeHead(200, { "content-length": body.length });
    response.write(body.subarray(0, body.length / 2), () => response.destroy());
  },
};

/**
 * Every source's host on one local port, as `/<host>/<path>`, with fictional companies. A command that is given `env`
 * reaches none of the real ones. `us`, `cn` and `hk` hold the issuers, which a test may change.
 */
export async function startStandIn() {
  const [us, cn, hk] = [edgarStandIn(), cninfoStandIn(), hkexnewsStandIn()];
  const requests = [];
  const faults = [];

  async function answer(request) {
    for (const source of [us, cn, hk]) {
      const reply = await source.answer(request);
      if (reply === undefined) continue;
      if (typeof reply === "number" || typeof reply === "function") return reply;
      return Buffer.from(typeof reply === "string" || Buffer.isBuffer(reply) ? reply : JSON.stringify(reply));
    }
    return 404;
  }

  const server = createServer(async (incoming, response) => {
    const { pathname, search } = new URL(incoming.url, "http://localhost");
    const query = Object.fromEntries(new URLSearchParams(incoming.method === "POST" ? await text(incoming) : search));
    const request = { path: pathname.slice(1), method: incoming.method, headers: incoming.headers, query };
    requests.push(request);
    const reply = await answer(request);
    const fault = faults.find(({ pattern, times }) => times > 0 && pattern.test(request.path));
    if (fault) fault.times--;
    if (typeof reply === "number") FAULTS[reply](response);
    else if (fault) (FAULTS[fault.kind] ?? fault.kind)(response, reply);
    else if (typeof reply === "function") reply(response);
    else response.end(reply);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const origins = Object.entries(LIVE_ORIGINS).map(([service, live]) => [
    `FOLIO_${service}_ORIGIN`,
    `${origin}/${new URL(live).host}`,
  ]);

  return {
    origin,
    env: { ...Object.fromEntries(origins), SEC_CONTACT: CONTACT },
    us: us.issuers,
    cn: cn.issuers,
    hk: hk.issuers,
    requests,
    asked: (pattern) => requests.filter(({ path }) => pattern.test(path)),
    /** The next `times` requests whose host and path match get one of `FAULTS`, or the test's own reply. */
    fail: (pattern, kind, times = Infinity) => faults.push({ pattern, kind, times }),
    /** Forgets the faults and the requests so far. */
    reset() {
      faults.length = 0;
      requests.length = 0;
    },
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
