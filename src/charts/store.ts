import { sha256 } from "../core/digest.ts";
import type { Env } from "../env.ts";
import { CHART_META_KEY } from "./app-meta.ts";
import type { Chart } from "./model.ts";
import { writePage } from "./page/stored-page.ts";
import { chartKey, newChartId, uuidOf } from "./storage/ids.ts";
import { type Metadata, newMetadata } from "./storage/metadata.ts";
import { sign } from "./storage/signature.ts";
import { CURRENT_VIEWER, keepViewer } from "./storage/viewers.ts";

/** Hosts cap the size of a tool result. Past this, the inline viewer fetches the chart from its link. */
const MAX_INLINE_CHARACTERS = 100_000;

export interface SavedChart {
  dataId: string;
  /** ISO 8601. */
  expiresAt?: string;
  link: string;
  imageUrl: string;
  /** The result's `_meta`, for the inline viewer. */
  meta: Record<string, unknown>;
}

/** Keeps a chart in R2, as one object and with one write. */
export async function saveChart({ env, origin }: { env: Env; origin: string }, chart: Chart): Promise<SavedChart> {
  const dataId = newChartId();
  const uuid = await uuidOf(dataId);
  const metadata: Metadata = { ...newMetadata(env), viewer: CURRENT_VIEWER.hash };
  const signature = env.LINK_SECRET && sign(env.LINK_SECRET, dataId);
  if (signature) metadata.signatureHash = await sha256(signature);

  const page = writePage(chart, CURRENT_VIEWER.hash);
  await keepViewer(env.CHARTS);
  await env.CHARTS.put(chartKey(uuid), page, { customMetadata: { ...metadata } });

  const address = `${origin}/charts/${uuid}`;
  const query = signature ? `?sig=${signature}` : "";
  return {
    link: `${address}.html${query}`,
    imageUrl: `${address}.svg${query}`,
    dataId,
    expiresAt: metadata.expiresAt,
    meta: page.length > MAX_INLINE_CHARACTERS ? {} : { [CHART_META_KEY]: chart },
  };
}
