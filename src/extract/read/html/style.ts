type Attributes = Record<string, string>;

/** What an element's markup means for the text and the pages. */
export interface Style {
  hidden: boolean;
  block: boolean;
  breakBefore: boolean;
  breakAfter: boolean;
  centred: boolean;
  raised: boolean;
  /** Moved up from its line by relative positioning. */
  shiftedUp: boolean;
  /** In points, where the element sets one. */
  fontSize?: number;
  indent: number;
  /** Where an absolutely positioned element stands, in points. */
  position?: { top: number; left: number };
}

const words = (list: string): Set<string> => new Set(list.split(" "));
const HIDDEN_ELEMENTS = words("script style title template noscript ix:header");
const BLOCK_ELEMENTS = words(
  "address article blockquote body br caption center dd div dl dt footer h1 h2 h3 h4 h5 h6 header hr li ol p page pre section table td th tr ul",
);
const POINTS: Record<string, number> = { pt: 1, px: 0.75, in: 72, cm: 28.35, mm: 2.835 };
/** Letter and A4. */
const PAPER_SIZES = [
  [612, 792],
  [596, 842],
] as const;

export function styleOf(element: string, attributes: Attributes): Style {
  const css = declarations(attributes.style);
  const breaks = (side: string): boolean =>
    /^(always|page|left|right)/.test(css.get(`page-break-${side}`) ?? css.get(`break-${side}`) ?? "");
  const marksPage = element === "page" || /page-?break(?!area|inside)/i.test(attributes.class ?? "");
  const top = points(css.get("top"));
  const left = points(css.get("left"));
  const placed = css.get("position") === "absolute" && top !== undefined && left !== undefined;
  return {
    hidden: HIDDEN_ELEMENTS.has(element) || css.get("display") === "none" || "hidden" in attributes,
    block: placed || (BLOCK_ELEMENTS.has(element) && css.get("display") !== "inline"),
    breakBefore: breaks("before") || (element === "div" && isSheetOfPaper(css)) || element === "page",
    breakAfter: breaks("after") || (marksPage && element !== "page"),
    centred: element === "center" || (css.get("text-align") ?? attributes.align?.toLowerCase()) === "center",
    raised: element === "sup" || css.get("vertical-align") === "super",
    shiftedUp: (top ?? 0) < -1,
    fontSize: points(css.get("font-size") ?? /[\d.]+p[tx]/.exec(css.get("font") ?? "")?.[0]),
    indent: indentOf(css),
    position: placed ? { top, left } : undefined,
  };
}

const NO_DECLARATIONS = new Map<string, string>();

function declarations(style: string | undefined): Map<string, string> {
  if (!style) return NO_DECLARATIONS;
  const css = new Map<string, string>();
  for (const declaration of style.toLowerCase().split(";")) {
    const colon = declaration.indexOf(":");
    if (colon > 0) css.set(declaration.slice(0, colon).trim(), declaration.slice(colon + 1).trim());
  }
  return css;
}

function points(length: string | undefined): number | undefined {
  const match = length === undefined ? null : /^(-?\d{0,6}\.?\d{1,20})(pt|px|in|cm|mm)/.exec(length);
  return match ? Number(match[1]) * (POINTS[match[2] as string] as number) : undefined;
}

function indentOf(css: Map<string, string>): number {
  const padding = css.get("padding-left") ?? css.get("padding")?.split(" ")[3];
  return (points(padding) ?? 0) + (points(css.get("margin-left")) ?? 0) + (points(css.get("text-indent")) ?? 0);
}

function isSheetOfPaper(css: Map<string, string>): boolean {
  if (!css.has("position")) return false;
  const [short, long] = [points(css.get("width")) ?? 0, points(css.get("height")) ?? 0].sort((a, b) => a - b);
  return PAPER_SIZES.some(([width, height]) => Math.abs(width - (short ?? 0)) + Math.abs(height - (long ?? 0)) < 6);
}
