import { AuthorizationError, type OAuthHelpers } from "@cloudflare/workers-oauth-provider";
import type { Env } from "../env.ts";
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

async function showConsentPage({ request, oauth }: SignIn): Promise<Response> {
  const authRequest = await oauth.parseAuthRequest(request);
  const client = await oauth.describeConsent(authRequest);
  return consentPage({ client, ...(await oauth.beginConsent(authRequest)) });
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
    return consentPage({ client, handle, problem: PROBLEMS[guess] });
  }

  const approved = await oauth.approveConsent(request, handle);
  const { redirectTo } = await oauth.completeAuthorization({
    request: approved.request,
    userId: USER_ID,
    metadata: {},
    scope: approved.request.scope,
    props: { fingerprint: await fingerprint(secret) } satisfies GrantProps,
    // Teammates are one user here and may share a client id, so a sign-in must not end another's grant.
    revokeExistingGrants: false,
  });
  approved.headers.set("location", redirectTo);
  return new Response(null, { status: 302, headers: approved.headers });
}

/** The authorization endpoint: shows the consent page, and acts on its form. */
export async function handleConsent(signIn: SignIn): Promise<Response> {
  try {
    return await (signIn.request.method === "POST" ? handleDecision(signIn) : showConsentPage(signIn));
  } catch (error) {
    if (!(error instanceof AuthorizationError)) throw error;
    return error.redirectTo ? Response.redirect(error.redirectTo, 302) : failedSignInPage(error.description);
  }
}
