import { termsOf } from "../text/terms.ts";
import { STATEMENT_NAMES } from "./statement-names.ts";
import { TERMS } from "./terms.ts";

interface Branch {
  /** The concepts that the terms up to here are a wording of. */
  concepts: string[];
  next: Map<string, Branch>;
}

function buildTree(): Branch {
  const root: Branch = { concepts: [], next: new Map() };
  for (const entry of [...TERMS, ...Object.values(STATEMENT_NAMES)]) {
    const wordings = entry.split("|").map(termsOf);
    // Stored indexes hold this name, so an entry's first wording must stay first.
    const concept = `_${wordings[0]?.join("_")}`;
    for (const wording of wordings) {
      let branch = root;
      for (const term of wording) {
        const next = branch.next.get(term) ?? { concepts: [], next: new Map() };
        branch.next.set(term, next);
        branch = next;
      }
      if (!branch.concepts.includes(concept)) branch.concepts.push(concept);
    }
  }
  return root;
}

const TREE = buildTree();

/**
 * Calls back for each glossary wording that starts at `start`, shortest first, with the index after its last term.
 * A concept is indexed as one term of its own, so that a search costs the same however many wordings it has.
 */
export function eachWordingAt(terms: string[], start: number, visit: (concepts: string[], end: number) => void): void {
  let branch: Branch | undefined = TREE;
  for (let index = start; index < terms.length; index++) {
    branch = branch.next.get(terms[index] as string);
    if (!branch) return;
    if (branch.concepts.length > 0) visit(branch.concepts, index + 1);
  }
}
