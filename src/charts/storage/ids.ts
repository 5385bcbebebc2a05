import { sha256, toHex } from "../../core/digest.ts";

/** A chart's data id starts with "c", that of data saved on its own with "d". */
export const DATA_ID = /^[cd]_[0-9a-f]{24}$/;
export const UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";

export const CHARTS_PREFIX = "charts/";
export const DATA_PREFIX = "data/";
export const VIEWERS_PREFIX = "viewers/";

export function newChartId(): string {
  return `c_${toHex(crypto.getRandomValues(new Uint8Array(12)))}`;
}

/**
 * Hashing lets one stored object answer to both its data id and its link, while a link reveals no data id:
 * otherwise anyone refused by a signed link could have its data drawn again under a new one.
 */
export async function uuidOf(dataId: string): Promise<string> {
  return (await sha256(dataId)).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}

export function chartKey(uuid: string): string {
  return `${CHARTS_PREFIX}${uuid}.html`;
}

/** Under the charts' prefix, so that the clean-up deletes it with its page. An export leaves it out. */
export function pictureKey(uuid: string): string {
  return `${CHARTS_PREFIX}${uuid}.svg`;
}

export function dataKey(uuid: string): string {
  return `${DATA_PREFIX}${uuid}.json`;
}

export function viewerKey(hash: string): string {
  return `${VIEWERS_PREFIX}${hash}.js`;
}
