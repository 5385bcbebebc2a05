import pRetry from "p-retry";
import { refuse } from "../../src/core/refusal.ts";

/** A new workers.dev address can take a minute or two to answer. */
const RETRIES = { retries: 25, minTimeout: 500, maxTimeout: 5000 };

/** Waits for `/health`, which also has the Worker apply its schema to every database. */
export async function awaitHealth(origin: string): Promise<void> {
  const check = async (): Promise<void> => {
    const response = await fetch(`${origin}/health`, { signal: AbortSignal.timeout(30_000) }).catch((error) => {
      throw new Error(String(error.cause ?? error));
    });
    if (!response.ok) throw new Error(`status ${response.status}, ${(await response.text()).slice(0, 400)}`);
  };
  await pRetry(check, RETRIES).catch((error: Error) =>
    refuse(`The Worker is deployed, but ${origin}/health fails: ${error.message}.`, "Deploy again to check anew."),
  );
}
