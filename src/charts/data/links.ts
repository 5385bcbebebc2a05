/** Addresses of the data page. The chart viewer uses them too, so nothing here may touch a store. */

export type DataFormat = "html" | "xlsx" | "csv";

/** Names one value of a data set, in an address and as an element's id. Both indexes count from 0. */
export function valueId(seriesIndex: number, categoryIndex: number): string {
  return `v${seriesIndex}-${categoryIndex}`;
}

/** The data page, opened at one value. A computed value shows its formula there, with each input's amount and link. */
export function valueUrl(dataUrl: string, seriesIndex: number, categoryIndex: number): string {
  const url = new URL(dataUrl);
  url.searchParams.set("at", valueId(seriesIndex, categoryIndex));
  return url.href;
}

/** The data page or download that goes with a chart's link or a data page's link. It has the same uuid and signature. */
export function dataUrlOf(link: string, format: DataFormat = "html"): string {
  const { origin, pathname, searchParams } = new URL(link);
  const uuid = pathname.slice(pathname.lastIndexOf("/") + 1).replace(/\.\w+$/, "");
  const signature = searchParams.get("sig");
  return `${origin}/data/${uuid}.${format}${signature ? `?sig=${encodeURIComponent(signature)}` : ""}`;
}
