import { log } from "../../log.ts";
import { readPage } from "../page/stored-page.ts";
import { pictureKey } from "../storage/ids.ts";
import type { OpenChart } from "../storage/open-chart.ts";
import { CURRENT_VIEWER } from "../storage/viewers.ts";
import { thinned } from "./thin.ts";

/**
 * A chart's still picture, gzipped, since compressing a large one for every request slows other calls.
 * Each release draws it once, and keeps it beside the page until that expires.
 */
export async function pictureOf(bucket: R2Bucket, uuid: string, chart: OpenChart): Promise<ReadableStream> {
  const key = pictureKey(uuid);
  const drawnFrom = `${chart.etag} ${CURRENT_VIEWER.hash} gzip`;
  const kept = await bucket.get(key);
  if (kept?.customMetadata?.drawnFrom === drawnFrom) return kept.body;
  await kept?.body.cancel();

  // No other route pays for loading ECharts.
  const { drawPicture } = await import("./draw-picture.ts");
  const { svg } = drawPicture(thinned(readPage(await chart.page())));
  const gzipped = await new Response(new Blob([svg]).stream().pipeThrough(new CompressionStream("gzip"))).blob();
  const { createdAt, expiresAt } = chart.metadata;
  const customMetadata = { drawnFrom, ...(createdAt && { createdAt }), ...(expiresAt && { expiresAt }) };
  // The picture is served even if it cannot be kept, as when two requests race to write it.
  await bucket
    .put(key, gzipped, { customMetadata })
    .catch((error) => log("picture_not_kept", { cause: String(error) }));
  return gzipped.stream();
}
