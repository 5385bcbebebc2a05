export interface Snippet {
  client: string;
  /** Where the code goes. */
  instruction: string;
  code: string;
}

const json = (value: unknown): string => JSON.stringify(value, null, 2);

/** How to connect each common client to `url`. The token is only ever a placeholder. */
export function clientSnippets(url: string, needsToken: boolean): Snippet[] {
  const bearer = "Bearer YOUR_ACCESS_TOKEN";
  const headers = needsToken ? { headers: { Authorization: bearer } } : {};
  const headerFlag = needsToken ? ` --header "Authorization: ${bearer}"` : "";
  const replaceToken = needsToken ? " Replace YOUR_ACCESS_TOKEN with the server's access token." : "";
  const signIn = needsToken ? " Sign in with the access token as the passphrase." : "";
  return [
    {
      client: "Claude Code",
      instruction: `Run this in a terminal.${replaceToken}`,
      code: `claude mcp add --transport http folio ${url}${headerFlag}`,
    },
    {
      client: "Claude and ChatGPT",
      instruction: `In the settings, add a custom connector with this address, which must be public.${signIn}`,
      code: url,
    },
    {
      client: "Cursor",
      instruction: `Add this to ~/.cursor/mcp.json.${replaceToken}`,
      code: json({ mcpServers: { folio: { url, ...headers } } }),
    },
    {
      client: "VS Code",
      instruction: `Add this to .vscode/mcp.json.${replaceToken}`,
      code: json({ servers: { folio: { type: "http", url, ...headers } } }),
    },
    {
      client: "Codex",
      instruction: `Run this in a terminal${needsToken ? ", with the access token in FOLIO_ACCESS_TOKEN" : ""}.`,
      code: `codex mcp add folio --url ${url}${needsToken ? " --bearer-token-env-var FOLIO_ACCESS_TOKEN" : ""}`,
    },
    {
      client: "Gemini CLI",
      instruction: `Run this in a terminal.${replaceToken}`,
      code: `gemini mcp add --transport http folio ${url}${headerFlag}`,
    },
  ];
}
