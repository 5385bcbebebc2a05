/// <reference lib="dom" />
// Judges what the reader has lit. Each judge returns what is wrong, or nothing.
import { execa } from "execa";
import type { Page as Tab } from "playwright-core";

export interface CitedCell {
  url: string;
  page: number;
  number: string;
  label: string;
}

/** In shares of the page's width and height. */
interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Poppler's word may take in a sign or a footnote mark that is no part of the number. */
const MIN_SHARE_COVERED = 0.75;
/** How many times wider or taller than the words under it the light may be. */
const MAX_EXCESS = 2.2;
/** In heights of the light. A wrapped label starts a few lines above its numbers. */
const LABEL_REACH = 4;

const digitsOf = (text: string): string => text.replace(/\D/g, "");
const lettersOf = (text: string): string => text.normalize("NFKC").replace(/\P{L}/gu, "");
const widthOf = (box: Box): number => box.right - box.left;
const heightOf = (box: Box): number => box.bottom - box.top;
const middleOf = (box: Box): number => (box.top + box.bottom) / 2;

function turnClockwise<Turned extends Box>(box: Turned, degrees: number): Turned {
  const once = { ...box, left: 1 - box.bottom, right: 1 - box.top, top: box.left, bottom: box.right };
  return degrees === 0 ? box : turnClockwise(once, degrees - 90);
}

/** Poppler's words, on the page as it lies when turned by `rotation` from the way that it is stored. */
async function popplerWords(path: string, page: number, rotation: number): Promise<(Box & { text: string })[]> {
  const range = ["-f", String(page), "-l", String(page)];
  const { stdout: info } = await execa("pdfinfo", [...range, path]);
  const { stdout } = await execa("pdftotext", ["-bbox", "-cropbox", ...range, path, "-"]);
  const ownRotation = Number(/rot:\s+(\d+)/.exec(info)?.[1]);
  const size = (/size:\s+([\d.]+) x ([\d.]+)/.exec(info) ?? []).slice(1).map(Number);
  const [width = 1, height = 1] = ownRotation % 180 === 0 ? size : size.reverse();
  return [...stdout.matchAll(/<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<\/word>/g)].map(
    (word) => {
      const [left = 0, top = 0, right = 0, bottom = 0] = word.slice(1, 5).map(Number);
      const box = { left: left / width, top: top / height, right: right / width, bottom: bottom / height };
      return turnClockwise(
        { ...box, text: word[5]?.replace(/&\w+;/g, "") ?? "" },
        (rotation - ownRotation + 360) % 360,
      );
    },
  );
}

function readLights(tab: Tab): Promise<{ rotation: number; lights: (Box & { isSeen: boolean; hasInk: boolean })[] }> {
  return tab.evaluate(() => {
    const canvas = document.querySelector("canvas");
    if (!canvas) return { rotation: 0, lights: [] };
    const sheet = canvas.getBoundingClientRect();
    const pane = document.getElementById("original")?.getBoundingClientRect() as DOMRect;
    const lights = [...document.querySelectorAll(".lit")].map((light) => {
      const { left, top, right, bottom, width, height } = light.getBoundingClientRect();
      const pixels =
        canvas.getContext("2d")?.getImageData(left - sheet.left, top - sheet.top, width, height).data ?? [];
      const reds = [...pixels].filter((_, at) => at % 4 === 0);
      return {
        left: (left - sheet.left) / sheet.width,
        right: (right - sheet.left) / sheet.width,
        top: (top - sheet.top) / sheet.height,
        bottom: (bottom - sheet.top) / sheet.height,
        isSeen: left >= pane.left && right <= pane.right && top >= pane.top && bottom <= pane.bottom,
        hasInk: Math.max(...reds) - Math.min(...reds) > 60,
      };
    });
    return { rotation: Number(document.querySelector(".selectable")?.getAttribute("data-main-rotation")), lights };
  });
}

export async function judgePdf(tab: Tab, cell: CitedCell, path: string): Promise<string | undefined> {
  const { rotation, lights } = await readLights(tab);
  if (lights.length === 0) return "nothing is lit";
  if (!lights.every(({ isSeen, hasInk }) => isSeen && hasInk)) return "the light is out of view, or on blank paper";
  const words = await popplerWords(path, cell.page, rotation);
  let litText = "";
  for (const light of lights) {
    const covered = words.filter((word) => {
      const overlap = Math.min(word.right, light.right) - Math.max(word.left, light.left);
      const share = digitsOf(word.text).length / word.text.length;
      const isLevel = middleOf(word) > light.top && middleOf(word) < light.bottom;
      return isLevel && overlap > 0 && overlap >= Math.max(MIN_SHARE_COVERED * share, 0.3) * widthOf(word);
    });
    const width = Math.max(...covered.map(({ right }) => right)) - Math.min(...covered.map(({ left }) => left));
    const height = Math.max(...covered.map(heightOf));
    if (covered.length === 0) return "poppler has no word under the light";
    if (widthOf(light) > MAX_EXCESS * width || heightOf(light) > MAX_EXCESS * height) return "the light is too large";
    litText += covered
      .sort((a, b) => a.left - b.left)
      .map(({ text }) => text)
      .join("");
  }
  if (digitsOf(litText) !== digitsOf(cell.number)) return `the light is on ${litText}`;
  const [light] = lights as [(typeof lights)[number]];
  const beside = words.filter((word) => Math.abs(middleOf(word) - middleOf(light)) < LABEL_REACH * heightOf(light));
  const labelStart = lettersOf(cell.label).slice(0, 2);
  return lettersOf(beside.map(({ text }) => text).join("")).includes(labelStart)
    ? undefined
    : "its label is not beside it";
}

export async function judgeFiling(tab: Tab, cell: CitedCell): Promise<string | undefined> {
  const seen = await tab.evaluate(() => {
    const filing = document.querySelector("iframe")?.contentDocument;
    const marks = [...(filing?.querySelectorAll("mark.lit") ?? [])];
    const [first] = marks;
    if (!filing || !first) return undefined;
    const { x, y, width, height } = first.getBoundingClientRect();
    const breaks = [...filing.querySelectorAll('[style*="page-break-after:always"]')];
    const breaksBefore = breaks.filter(
      (rule) => rule.compareDocumentPosition(first) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
    return {
      isSeen: filing.elementFromPoint(x + width / 2, y + height / 2) === first,
      text: marks.map((mark) => mark.textContent).join(""),
      row: first.closest("tr")?.textContent ?? undefined,
      page: breaks.length > 0 ? breaksBefore.length + 1 : undefined,
    };
  });
  if (!seen?.isSeen) return "nothing is lit in view";
  if (digitsOf(seen.text) !== digitsOf(cell.number)) return `the light is on ${seen.text}`;
  if (seen.row && !lettersOf(seen.row).includes(lettersOf(cell.label))) return "the light is in another row";
  return seen.page && seen.page !== cell.page ? `the light is on page ${seen.page}` : undefined;
}
