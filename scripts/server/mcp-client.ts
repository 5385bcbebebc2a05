import { type CallToolResult, Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

/** The SDK gives every request one signal, on which Node warns of a leak after 1,500 of them. */
const fetchWithOwnSignal = (url: string | URL, init?: RequestInit): Promise<Response> =>
  fetch(url, { ...init, signal: init?.signal && AbortSignal.any([init.signal]) });

/** A real SDK client, connected to `<origin>/mcp`. Close it when done. */
export async function connectMcp(origin: string, token?: string): Promise<Client> {
  const client = new Client({ name: "folio-cli", version: "1" });
  const requestInit = token ? { headers: { authorization: `Bearer ${token}` } } : {};
  await client.connect(
    new StreamableHTTPClientTransport(new URL("/mcp", origin), { requestInit, fetch: fetchWithOwnSignal }),
  );
  return client;
}

export function textsOf(result: CallToolResult): string[] {
  return result.content.flatMap((block) => (block.type === "text" ? [block.text] : []));
}

/** The text blocks of a call that must succeed. */
export async function callTool(client: Client, name: string, args: Record<string, unknown>): Promise<string[]> {
  const result = await client.callTool({ name, arguments: args });
  if (result.isError) throw new Error(`${name} failed: ${textsOf(result)[0]}`);
  return textsOf(result);
}
