/** How many pages on each side of a page are read to confirm its printed number. */
export const NEIGHBOURS = 2;

const HEAD_LINES = 2;
const FOOT_LINES = 3;
/** A number that stands alone, as in `- 59 -` and `Form 10-K | 59`, or with its part's letter, as in `F-3`. */
const PAGE_NUMBER = /(?<![\w.,])([A-Z] ?[-–] ?)?(\d{1,3})(?![\w%]|[.,]\d)/g;

interface Candidate {
  prefix: string;
  number: number;
}

/** The numbers in a page's foot and head, the foot's last first. */
function candidatesOn(text: string): Candidate[] {
  const lines = text.split("\n");
  return [...lines.slice(-FOOT_LINES).reverse(), ...lines.slice(0, HEAD_LINES)].flatMap((line) =>
    [...line.matchAll(PAGE_NUMBER)].map(([, part, digits]) => ({
      prefix: part ? `${part[0]}-` : "",
      number: Number(digits),
    })),
  );
}

/**
 * The number printed on a page, which is rarely its position in the file. A number in its head or foot counts only
 * when two of the pages around it, or its only neighbour, print the numbers that lead up to it or follow from it.
 */
export function printedPageNumber(texts: Map<number, string>, page: number): string | undefined {
  const neighbours = [...texts]
    .filter(([other]) => other !== page)
    .map(([other, text]) => ({ distance: other - page, candidates: candidatesOn(text) }));
  const needed = neighbours.length > 1 ? 2 : 1;
  const votesFor = ({ prefix, number }: Candidate): number =>
    neighbours.filter(({ distance, candidates }) =>
      candidates.some((other) => other.prefix === prefix && other.number === number + distance),
    ).length;
  const [best] = candidatesOn(texts.get(page) ?? "").sort((a, b) => votesFor(b) - votesFor(a));
  return best && votesFor(best) >= needed ? `${best.prefix}${best.number}` : undefined;
}
