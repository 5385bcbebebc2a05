// A store's lock is a local socket that its host process listens on. The system frees it however that process ends, so
// it is never stale. It also tells other commands where the server is, and their open connections keep the server up.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { realpathSync, rmSync } from "node:fs";
import { connect, createServer, type Server, type Socket } from "node:net";

/** What a host tells each command that connects. */
export interface ServerInfo {
  origin: string;
  /** The host process. */
  pid: number;
  /** Started for a command, and gone once no command needs it. */
  temporary: boolean;
}

/** While it is open, a temporary server keeps running. */
export interface HostConnection extends ServerInfo {
  socket: Socket;
}

function lockAddress(dataDir: string): string {
  const name = `folio-${createHash("sha256").update(realpathSync.native(dataDir)).digest("hex").slice(0, 32)}`;
  if (process.platform === "linux") return `\0${name}`;
  return process.platform === "win32" ? `\\\\.\\pipe\\${name}` : `/tmp/${name}.sock`;
}

/** Takes the lock, or returns nothing when another process has it. */
export async function lockStore(dataDir: string): Promise<Server | undefined> {
  const server = createServer().listen(lockAddress(dataDir));
  try {
    await once(server, "listening");
    return server;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return undefined;
    throw error;
  }
}

/** Connects to the store's host, waiting while it starts. Returns nothing when there is none. */
export function connectToHost(dataDir: string): Promise<HostConnection | undefined> {
  const address = lockAddress(dataDir);
  return new Promise((resolve) => {
    const socket = connect(address);
    socket.once("data", (info) => resolve({ ...JSON.parse(String(info)), socket }));
    socket.on("close", () => resolve(undefined));
    socket.on("error", (error: NodeJS.ErrnoException) => {
      // Where the socket is a file, the file outlives a killed host.
      if (error.code === "ECONNREFUSED" && address.startsWith("/")) rmSync(address, { force: true });
    });
  });
}
