/** How many pages on each side of a page are read to confirm its printed number. */
export const NEIGHBOURS = 2;

const HEAD_LINES = 2;
const FOOT_LINES = 3;
const MAX_LINE_LENGTH = 120;
/** `59`, or `F-3` with the letter of its part. */
const NUMBER = "(?:(?<part>[A-Z]) ?[-–] ?)?(?<digits>\\d{1,3})";
/** A word of the company's or the report's name, which a running head or foot prints beside the number. */
const RUNNING_TITLE = "(?:\\b(?:inc|limited|ltd|corporation|company|plc|report|10-[kq]|20-f)\\b|公司|报告|報告|年報)";
const PAGE_NUMBER_FORMS = [
  // "59", "- 59 -", "59 / 143", "Page 59 of 143"
  `^(?:[-–—]\\s?|page )?${NUMBER}(?:\\s?[-–—]| ?(?:/|of) ?\\d+)?$`,
  // "第 59 页 共 143 页"
  `第 ?${NUMBER} ?[页頁]`,
  // "Kites Inc. | 2024 Form 10-K | 59", "2024 Annual Report 59"
  `${RUNNING_TITLE}[^,]*[\\t ]${NUMBER}$`,
  // "58 Kites Limited", but not the numbered heading "58. Inventories"
  `^${NUMBER}[\\t ].*${RUNNING_TITLE}`,
].map((form) => new RegExp(form, "iu"));

interface Candidate {
  prefix: string;
  number: number;
}

/** The numbers in a page's foot and head that look like page numbers, the foot's last first. */
function candidatesOn(text: string): Candidate[] {
  const lines = text.split("\n");
  const edges = [...lines.slice(-FOOT_LINES).reverse(), ...lines.slice(0, HEAD_LINES)];
  return edges
    .filter((line) => line.length <= MAX_LINE_LENGTH)
    .flatMap((line) => PAGE_NUMBER_FORMS.map((form) => form.exec(line)?.groups))
    .filter((groups) => groups !== undefined)
    .map(({ part, digits }) => ({ prefix: part ? `${part}-` : "", number: Number(digits) }));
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
