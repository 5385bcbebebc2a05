// workerd closes a connection that it has found idle for five seconds, so on a busy computer a call can meet a closing
// connection and fail. Clients connect here instead, where nobody hangs up on them and such a call is sent again.
import { once } from "node:events";
import { Agent, createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

const HOST = "127.0.0.1";
/** Above what any route takes. A larger body is passed on as it comes, for the Worker to refuse. */
const MAX_KEPT_BYTES = 64 * 1024 * 1024;

const agent = new Agent({ keepAlive: true });

function relay(port: number, incoming: IncomingMessage, outgoing: ServerResponse): void {
  const { method, url: path, headers } = incoming;
  const send = (body?: Buffer): void => {
    const onward = request({ host: HOST, port, method, path, headers, agent }, (reply) => {
      outgoing.writeHead(reply.statusCode ?? 502, reply.rawHeaders);
      reply.on("error", () => outgoing.destroy()).pipe(outgoing);
    });
    onward.on("error", () => {
      if (outgoing.headersSent || outgoing.destroyed) return;
      if (body && onward.reusedSocket) send(body);
      else outgoing.destroy();
    });
    outgoing.on("close", () => onward.destroy());
    if (body) onward.end(body);
    else incoming.pipe(onward);
  };
  if (headers["transfer-encoding"] || Number(headers["content-length"]) > MAX_KEPT_BYTES) {
    send();
    return;
  }
  const chunks: Buffer[] = [];
  incoming.on("data", (chunk) => chunks.push(chunk)).on("end", () => send(Buffer.concat(chunks)));
}

/** Listens on `port`, or on a free one for 0, and returns the port. */
export async function openFront(port: number, runtimePort: number): Promise<number> {
  const server = createServer({ keepAliveTimeout: 0 }, (incoming, outgoing) => relay(runtimePort, incoming, outgoing));
  await once(server.listen(port, HOST), "listening");
  return (server.address() as AddressInfo).port;
}
