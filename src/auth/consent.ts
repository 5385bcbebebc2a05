import {
  AuthorizationError,
  type AuthRequest,
  CimdFetchError,
  type OAuthHelpers,
} from "@cloudflare/workers-oauth-provider";
import type { Env } from "../env.ts";
import { readSetting } from "../settings.ts";
import { consentPage, failedSignInPage } from "./consent-page.ts";
import { type GrantProps, USER_ID } from "./grants.ts";
import { checkGuess } from "./limits.ts";
import { fingerprint } from "./secrets.ts";

interface SignIn {
  request: Request;
  env: Env;
  oauth: OAuthHelpers;
  secret: string;
}

const PROBLEMS = {
  wrong: { status: 401, text: "That passphrase is wrong. Ask whoever runs this server for it." },
  locked: { status: 429, text: "Too many wrong passphrases. Wait a minute and try again." },
};

/** The library's words for a form that this browser did open, and has sent before. */
const ALREADY_SENT = /already used/;

const mayLoadReports = (env: Env): boolean => readSetting(env, "LOAD_ON_REQUEST").length > 0;

/**
 * The request that the form approves. A double click sends the form twice and the browser follows only the second
 * reply, so the cookie that ties the form to the browser is left to expire, and a repeat is approved like the first.
 */
async function approve({ request, oauth }: Pick<SignIn, "request" | "oauth">, handle: string): Promise<AuthRequest> {
  try {
    return (await oauth.approveConsent(request, handle)).request;
  } catch (error) {
    if (error instanceof AuthorizationError && ALREADY_SENT.test(error.description))
      return oauth.parseAuthRequest(request);
    throw error;
  }
}

async function showConsentPage({ request, env, oauth }: SignIn): Promise<Response> {
  const authRequest = await oauth.parseAuthRequest(request);
  const client = await oauth.describeConsent(authRequest);
  return consentPage({ client, mayLoad: mayLoadReports(env), ...(await oauth.beginConsent(authRequest)) });
}

async function handleDecision({ request, env, oauth, secret }: SignIn): Promise<Response> {
  const form = new URLSearchParams(new TextDecoder().decode(await request.arrayBuffer()));
  const handle = form.get("handle") ?? "";
  if (form.get("decision") === "deny") {
    return new Response(null, { status: 302, headers: (await oauth.denyConsent(request, handle)).headers });
  }

  const given = form.get("passphrase")?.trim() ?? "";
  const guess = await checkGuess(request, env, { role: "access", given, secret });
  if (guess !== "right") {
    // The form posts to the page's own address, which still holds the client's request.
    const client = await oauth.describeConsent(await oauth.parseAuthRequest(request));
    return consentPage({ client, mayLoad: mayLoadReports(env), handle, problem: PROBLEMS[guess] });
  }

  const approved = await approve({ request, oauth }, handle);
  const { redirectTo } = await oauth.completeAuthorization({
    request: approved,
    userId: USER_ID,
    metadata: {},
    scope: approved.scope,
    props: { fingerprint: await fingerprint(secret) } satisfies GrantProps,
    // Teammates are one user here and may share a client id, so a sign-in must not end another's grant.
    revokeExistingGrants: false,
  });
  return new Response(null, { status: 302, headers: { location: redirectTo, "cache-control": "no-store" } });
}

/** The authorization endpoint: shows the consent page, and acts on its form. */
export async function handleConsent(signIn: SignIn): Promise<Response> {
  try {
    return await (signIn.request.method === "POST" ? handleDecision(signIn) : showConsentPage(signIn));
  } catch (error) {
    if (error instanceof CimdFetchError)
      return failedSignInPage("The app's description could not be read from its address.");
    if (!(error instanceof AuthorizationError)) throw error;
    return error.redirectTo ? Response.redirect(error.redirectTo, 302) : failedSignInPage(error.description);
  }
}
