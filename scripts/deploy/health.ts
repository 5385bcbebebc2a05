import pRetry from "p-retry";

/** A new address can take a minute or two to answer. */
const RETRIES = { retries: 25, minTimeout: 500, maxTimeout: 5000, maxRetryTime: 120_000 };
const TIMEOUT_MS = 20_000;

/** A JSON reply is the Worker's own, even one that names a fault. Until it is there, Cloudflare sends a page. */
async function askHealth(origin: string): Promise<string> {
  const response = await fetch(`${origin}/health`, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  await response.json();
  return origin;
}

/**
 * Waits until the Worker answers at one of its addresses, and returns those that do, in the order given.
 * The request also has the Worker apply its schema to every database.
 */
export function awaitAnswer(origins: string[]): Promise<string[]> {
  const tryAll = async (): Promise<string[]> => {
    const answers = await Promise.allSettled(origins.map(askHealth));
    const answering = answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : []));
    if (answering.length === 0) throw new Error("No answer yet.");
    return answering;
  };
  return pRetry(tryAll, RETRIES).catch(() => []);
}
