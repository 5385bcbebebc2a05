// workerd closes a connection that has been idle for five seconds, so on a busy computer a call can meet a closing
// connection and be lost. Clients connect to this relay instead, which never closes an idle connection.
import { once } from "node:events";
import {
  Agent,
  type ClientRequest,
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  request,
  type ServerResponse,
} from "node:http";
import type { AddressInfo } from "node:net";
import { DISK_FULL } from "../../src/core/store-limits.ts";
import { makeRoomFor } from "./disk-room.ts";

const HOST = "127.0.0.1";
/** A body up to this size is kept, to be sent again if need be. Any other is streamed. */
const MAX_KEPT_BYTES = 4 * 1024 * 1024;
const REFUSAL_TIMEOUT_MS = 10_000;

const sharedAgent = new Agent({ keepAlive: true });

/** Only Cloudflare may say where a call comes from. Locally the header is the caller's own claim, or a tunnel's. */
function withoutClaimedAddress({ "cf-connecting-ip": claimed, ...headers }: IncomingHttpHeaders): IncomingHttpHeaders {
  return claimed ? { ...headers, "x-real-ip": claimed } : headers;
}

interface Call {
  /** The runtime's. */
  port: number;
  incoming: IncomingMessage;
  outgoing: ServerResponse;
}

/** Starts the request to the runtime, and passes its reply back. `onLost` runs if it fails before there is a reply. */
function forward(call: Call, agent: Agent, onLost: () => void, headers = call.incoming.headers): ClientRequest {
  const { port, incoming, outgoing } = call;
  const { method, url: path } = incoming;
  const onward = request(
    { host: HOST, port, method, path, headers: withoutClaimedAddress(headers), agent },
    (reply) => {
      // Whether the runtime keeps its connection is no concern of the client's.
      const { connection: _, ...replyHeaders } = reply.headers;
      outgoing.writeHead(reply.statusCode ?? 502, replyHeaders);
      reply.on("error", () => outgoing.destroy()).pipe(outgoing);
    },
  );
  onward.on("error", () => outgoing.headersSent || outgoing.destroyed || onLost());
  outgoing.on("close", () => onward.destroy());
  return onward;
}

/** Sends a whole body, and sends it again if a reused connection turns out to have been closed. */
function sendKept(call: Call, body: Buffer): void {
  const onLost = (): unknown => (onward.reusedSocket ? sendKept(call, body) : call.outgoing.destroy());
  const onward = forward(call, sharedAgent, onLost);
  onward.end(body);
}

/** Passes a large body on as it comes, on a new connection, so that the Worker can refuse it before its end. */
function sendStreamed(call: Call): void {
  const { incoming, outgoing } = call;
  const agent = new Agent({ keepAlive: true });
  let firstChunk: Buffer | undefined;
  let bytesSeen = 0;
  incoming.on("data", (chunk: Buffer) => {
    firstChunk ??= chunk;
    bytesSeen += chunk.length;
  });

  // After an early refusal workerd closes the connection, and a write that fails then takes the reply with it.
  // The start of the request, sent alone, gets the same refusal.
  const askForRefusal = (): void => {
    const { "transfer-encoding": _, ...headers } = incoming.headers;
    headers["content-length"] ??= String(bytesSeen + 1);
    const giveUp = (): unknown => outgoing.destroy();
    forward(call, agent, giveUp, headers)
      .setTimeout(REFUSAL_TIMEOUT_MS, giveUp)
      .write(firstChunk ?? "");
  };
  const onward = incoming.pipe(forward(call, agent, askForRefusal));
  outgoing.on("close", () => {
    agent.destroy();
    // Many clients read a reply only once they have sent all of their body.
    incoming.unpipe(onward).resume();
  });
}

function relay(call: Call): void {
  const { incoming } = call;
  const { "transfer-encoding": isChunked, "content-length": length = 0 } = incoming.headers;
  if (isChunked || Number(length) > MAX_KEPT_BYTES) {
    sendStreamed(call);
    return;
  }
  const chunks: Buffer[] = [];
  incoming.on("data", (chunk) => chunks.push(chunk)).on("end", () => sendKept(call, Buffer.concat(chunks)));
}

function refuseForLackOfRoom({ incoming, outgoing }: Call): void {
  incoming.resume().on("end", () => {
    outgoing.writeHead(507, { "content-type": "application/json" }).end(JSON.stringify(DISK_FULL));
  });
}

/** Listens on `port`, or on a free one for 0, and returns the port. */
export async function openRelay(port: number, runtimePort: number, dataDir: string): Promise<number> {
  const server = createServer({ keepAliveTimeout: 0 }, (incoming, outgoing) => {
    const { method, url: path, headers } = incoming;
    const hasRoom = makeRoomFor(dataDir, { method, path, bytes: Number(headers["content-length"] ?? 0) });
    (hasRoom ? relay : refuseForLackOfRoom)({ port: runtimePort, incoming, outgoing });
  });
  await once(server.listen(port, HOST), "listening");
  return (server.address() as AddressInfo).port;
}
