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
  type Server,
  type ServerResponse,
} from "node:http";
import { buffer } from "node:stream/consumers";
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

/** Starts the request to the runtime, which ends when the client goes. */
function open({ port, incoming, outgoing }: Call, agent: Agent, headers = incoming.headers): ClientRequest {
  const { method, url: path } = incoming;
  const onward = request({ host: HOST, port, method, path, headers: withoutClaimedAddress(headers), agent });
  outgoing.on("close", () => onward.destroy());
  // A write can still fail once the reply is in, when nobody is waiting to hear of it.
  return onward.on("error", () => {});
}

function passHead(reply: IncomingMessage, outgoing: ServerResponse): ServerResponse {
  // Whether the runtime keeps its connection is no concern of the client's.
  const { connection: _, ...headers } = reply.headers;
  return outgoing.writeHead(reply.statusCode ?? 502, headers);
}

/** Sends a whole body, and sends it again if a reused connection turns out to have been closed. */
function sendKept(call: Call, body: Buffer): void {
  const { outgoing } = call;
  const onward = open(call, sharedAgent);
  once(onward, "response").then(
    ([reply]) => reply.on("error", () => outgoing.destroy()).pipe(passHead(reply, outgoing)),
    () => (onward.reusedSocket && !outgoing.destroyed ? sendKept(call, body) : outgoing.destroy()),
  );
  onward.end(body);
}

/** Passes a reply on only once all of it has come, so that a reply that is cut off can be asked for again. */
async function passWholeReply(onward: ClientRequest, outgoing: ServerResponse): Promise<void> {
  const [reply] = (await once(onward, "response")) as [IncomingMessage];
  const body = await buffer(reply);
  passHead(reply, outgoing).end(body);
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

  // After an early refusal workerd resets the connection, which can take any part of the reply with it.
  // The start of the request, sent alone, gets the same refusal.
  const askForRefusal = async (): Promise<void> => {
    if (outgoing.destroyed) return;
    const { "transfer-encoding": _, ...headers } = incoming.headers;
    headers["content-length"] ??= String(bytesSeen + 1);
    const again = open(call, agent, headers).setTimeout(REFUSAL_TIMEOUT_MS, () => again.destroy());
    again.write(firstChunk ?? "");
    await passWholeReply(again, outgoing);
  };
  const onward = incoming.pipe(open(call, agent));
  passWholeReply(onward, outgoing)
    .catch(askForRefusal)
    .catch(() => outgoing.destroy());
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

/** Listens on `port`, or on a free one for 0. */
export async function openRelay(port: number, runtimePort: number, dataDir: string): Promise<Server> {
  const server = createServer({ keepAliveTimeout: 0 }, (incoming, outgoing) => {
    const { method, url: path, headers } = incoming;
    const hasRoom = makeRoomFor(dataDir, { method, path, bytes: Number(headers["content-length"] ?? 0) });
    (hasRoom ? relay : refuseForLackOfRoom)({ port: runtimePort, incoming, outgoing });
  });
  await once(server.listen(port, HOST), "listening");
  return server;
}
