function digest(text: string): Promise<ArrayBuffer> {
  return crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
}

/** Compares digests, so that the time taken tells nothing of the secret, not even its length. */
export async function isSameSecret(given: string, secret: string): Promise<boolean> {
  return crypto.subtle.timingSafeEqual(await digest(given), await digest(secret));
}

/** Stands for a secret where the secret itself should not be kept. */
export async function fingerprint(secret: string): Promise<string> {
  return btoa(String.fromCharCode(...new Uint8Array(await digest(secret))));
}

export function bearerToken(request: Request): string | undefined {
  return /^bearer +(.+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
}
