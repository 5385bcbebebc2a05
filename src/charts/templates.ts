export const TEMPLATE_IDS = ["default", "paper", "ocean", "sunset", "contrast"] as const;
export type TemplateId = (typeof TEMPLATE_IDS)[number];

interface Colors {
  background: string;
  text: string;
  muted: string;
  grid: string;
  /** Series colours in order. The first is cool and the second warm, or the reverse: they also stand for signs. */
  colors: string[];
}

export interface Style extends Colors {
  font: string;
  titleFont: string;
  lineWidth: number;
}

interface Template {
  light: Colors;
  dark: Colors;
  titleFont?: string;
  lineWidth?: number;
}

// Unquoted, because these names are written into SVG attributes.
const SANS = "Helvetica Neue, Arial, PingFang SC, Microsoft YaHei, Noto Sans CJK SC, sans-serif";
const SERIF = "Georgia, Times New Roman, Songti SC, Noto Serif CJK SC, serif";

function colors(surface: string, series: string): Colors {
  const [background, text, muted, grid] = surface.split(" ") as [string, string, string, string];
  return { background, text, muted, grid, colors: series.split(" ") };
}

const TEMPLATES: Record<TemplateId, Template> = {
  default: {
    light: colors("#ffffff #1c2128 #59636e #e6e9ed", "#2368b5 #dd7a0b #2a9d8f #a8325e #8c82e0 #5c4a1e #8a8f98 #22306b"),
    dark: colors("#15181d #e8ebef #a0a9b4 #2c323a", "#5b9df0 #f2a03d #5fd0b8 #d65a86 #cfc4ff #a3823c #7d8590 #f2ec9a"),
  },
  paper: {
    light: colors("#fdf6ec #2b2620 #665d52 #ebe0d0", "#12508c #b5452f #3f9a9a #b8860b #6b2150 #7688cb #44541f #94877a"),
    dark: colors("#211d19 #f1e8da #b3a897 #3a332b", "#6ea8e0 #e0775c #8fd6cc #e8c04f #b0609a #d3cdfa #71904a #a39787"),
    titleFont: SERIF,
  },
  ocean: {
    light: colors("#f5fafc #10293a #4b6575 #dbe8ee", "#0b7f8c #e0654a #173a6e #548edc #a88a14 #8a4a9e #6b3a22 #7f929c"),
    dark: colors("#0c1c28 #e2eff5 #95aebc #203646", "#3fc1c9 #f58a6b #4f7fe0 #c4dcff #ecd35f #b07fc9 #a8693c #6b7f8a"),
  },
  sunset: {
    light: colors("#fffaf7 #2e1c2b #6e5868 #f1e3e0", "#6a3d9a #e06c1f #c2366f #3391c9 #3d2438 #8f7410 #2a7a68 #a58aa0"),
    dark: colors("#1e1420 #f6e9f0 #b9a3b4 #392a3c", "#a98af0 #fa9a4a #e0568c #9fdcf5 #f7ead0 #a08a2a #3f9a86 #80709a"),
  },
  contrast: {
    light: colors("#ffffff #000000 #333333 #d4d4d4", "#0046c7 #d14900 #111111 #008f7a #a3005c #8578f0 #a68a00 #858585"),
    dark: colors("#000000 #ffffff #d6d6d6 #3d3d3d", "#4da3ff #ff9124 #ffffff #2fd6b0 #e8478f #7a5cf0 #f5ee4a #858585"),
    lineWidth: 3,
  },
};

export function styleOf(template: string, dark: boolean): Style {
  const chosen = TEMPLATES[TEMPLATE_IDS.find((id) => id === template) ?? "default"];
  return {
    ...(dark ? chosen.dark : chosen.light),
    font: SANS,
    titleFont: chosen.titleFont ?? SANS,
    lineWidth: chosen.lineWidth ?? 2.25,
  };
}
