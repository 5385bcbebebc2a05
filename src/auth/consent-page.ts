import type { ConsentDescription } from "@cloudflare/workers-oauth-provider";
import { html } from "hono/html";

type Markup = ReturnType<typeof html>;

// No form-action: browsers apply it to the redirect back to the client too.
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; frame-ancestors 'none'";

async function page(body: Markup, status: number, given?: Headers): Promise<Response> {
  const headers = new Headers(given);
  headers.set("content-type", "text/html; charset=utf-8");
  headers.set("content-security-policy", POLICY);
  headers.set("cache-control", "no-store");
  headers.set("referrer-policy", "same-origin");
  const document = await html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sign in to Folio</title>
<link rel="icon" href="data:,">
<style>
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
  main { max-width: 26rem; margin: 12vh auto; padding: 0 1rem; overflow-wrap: anywhere; }
  h1 { font-size: 1.4rem; line-height: 1.3; }
  input, button { font: inherit; padding: .5rem .9rem; border: 1px solid #8a8f98; border-radius: .4rem; }
  input { box-sizing: border-box; width: 100%; margin: .25rem 0 1rem; }
  button { cursor: pointer; }
  button[value="allow"] { background: #1f5fbf; border-color: #1f5fbf; color: #fff; }
  [role="alert"] { border-left: 4px solid #d23f31; padding-left: .75rem; }
</style>
<main>${body}</main>
</html>`;
  return new Response(String(document), { status, headers });
}

interface Consent {
  client: ConsentDescription;
  /** Whether a client can have the server load reports. */
  mayLoad: boolean;
  /** Names the stored request, and works only in the browser that opened the page. */
  handle: string;
  headers?: Headers;
  problem?: { text: string; status: number };
}

export function consentPage({ client, mayLoad, handle, headers, problem }: Consent): Promise<Response> {
  const { protocol } = new URL(client.redirectUri);
  const isWeb = /^https?:$/.test(protocol);
  const loading = mayLoad
    ? "It can also have this server download more companies' reports. It cannot upload or remove any."
    : "It cannot load or remove reports.";
  const naming = client.clientDomain
    ? html`That name is published by <strong>${client.clientDomain}</strong>.`
    : "The app chose that name itself.";
  const body = html`
<h1>Allow <bdi>${client.clientName.slice(0, 100)}</bdi> to use Folio?</h1>
<p>It will be able to search and read this library's reports and to make charts. ${loading}</p>
<p>${naming} Access will be sent to <strong>${isWeb ? client.redirectHost : `${protocol}//`}</strong>${
    client.redirectIsLoopback || !isWeb ? ", an app on your computer" : ""
  }. Continue only if you have just started signing in from there.</p>
${problem && html`<p role="alert">${problem.text}</p>`}
<form method="post">
  <input type="hidden" name="handle" value="${handle}">
  <label>Passphrase (the server's <code>ACCESS_TOKEN</code>)
    <input type="password" name="passphrase" autocomplete="current-password" required autofocus>
  </label>
  <button name="decision" value="allow">Allow</button>
  <button name="decision" value="deny" formnovalidate>Deny</button>
</form>`;
  return page(body, problem?.status ?? 200, headers);
}

export function failedSignInPage(cause: string): Promise<Response> {
  return page(
    html`<h1>Sign-in failed</h1><p role="alert">${cause}</p><p>Go back to your app and connect again.</p>`,
    400,
  );
}
