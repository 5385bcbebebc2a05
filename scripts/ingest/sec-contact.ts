import { createInterface } from "node:readline/promises";
import { quote, refuse } from "../../src/core/refusal.ts";

const ADVICE = 'Pass --sec-contact "Your Organisation you@your-domain", or set SEC_CONTACT.';

async function ask(): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return await terminal.question("The SEC asks who is downloading. Your name or organisation, and e-mail address: ");
  } finally {
    terminal.close();
  }
}

/** The SEC's rule is that each client names its user, so the contact comes from the user and has no default. */
export async function secContact(given: string | undefined): Promise<string> {
  const contact = (given || (process.stdin.isTTY && process.stderr.isTTY ? await ask() : "")).trim();
  if (!contact) refuse("The SEC serves only clients that give a name and an e-mail address.", ADVICE);
  if (!/^[ -~]{1,200}$/.test(contact) || !/\S@\S+\.\S/.test(contact) || !contact.includes(" ")) {
    refuse(`The SEC contact ${quote(contact)} must be a name and an e-mail address, in ASCII letters.`, ADVICE);
  }
  return contact;
}
