import { sha256 } from "../core/digest.ts";
import { quote, refuse } from "../core/refusal.ts";
import type { Env } from "../env.ts";
import { CHART_META_KEY } from "./app-meta.ts";
import type { Chart, Dataset } from "./model.ts";
import { readPage, writePage } from "./page/stored-page.ts";
import { chartKey, DATA_ID, dataKey, newDataId, uuidOf } from "./storage/ids.ts";
import { expiryOf, type Metadata, newMetadata, requireKnownFormat } from "./storage/metadata.ts";
import { sign } from "./storage/signature.ts";
import { CURRENT_VIEWER, keepViewer } from "./storage/viewers.ts";

/** Hosts cap the size of a tool result. Past this, the inline viewer fetches the chart from its link. */
const MAX_INLINE_CHARACTERS = 100_000;

const GET_A_NEW_ID = "Send the data itself, or get a new data_id from saveChartData or getFinancialMetrics.";

export interface SavedData {
  dataId: string;
  /** ISO 8601. */
  expiresAt?: string;
}

export interface SavedChart extends SavedData {
  link: string;
  imageUrl: string;
  /** The result's `_meta`, for the inline viewer. */
  meta: Record<string, unknown>;
}

/** Keeps charts and chart data in R2, one object and one write each. */
export class ChartStore {
  constructor(
    private readonly env: Env,
    private readonly origin: string,
  ) {}

  async saveData(dataset: Dataset): Promise<SavedData> {
    const dataId = newDataId("d");
    const metadata = newMetadata(this.env);
    await this.put(dataKey(await uuidOf(dataId)), JSON.stringify(dataset), metadata);
    return { dataId, expiresAt: metadata.expiresAt };
  }

  async saveChart(chart: Chart): Promise<SavedChart> {
    const dataId = newDataId("c");
    const uuid = await uuidOf(dataId);
    const metadata: Metadata = { ...newMetadata(this.env), viewer: CURRENT_VIEWER.hash };
    const signature = this.env.LINK_SECRET && (await sign(this.env.LINK_SECRET, dataId));
    if (signature) metadata.signatureHash = await sha256(signature);

    const page = writePage(chart, CURRENT_VIEWER.hash);
    await keepViewer(this.env.CHARTS);
    await this.put(chartKey(uuid), page, metadata);

    const address = `${this.origin}/charts/${uuid}`;
    const query = signature ? `?sig=${signature}` : "";
    return {
      link: `${address}.html${query}`,
      imageUrl: `${address}.svg${query}`,
      dataId,
      expiresAt: metadata.expiresAt,
      meta: page.length > MAX_INLINE_CHARACTERS ? {} : { [CHART_META_KEY]: chart },
    };
  }

  async loadData(id: string): Promise<Dataset> {
    const dataId = id.trim().toLowerCase();
    if (!DATA_ID.test(dataId)) {
      refuse(
        `Parameter 'data_id' is ${quote(id)}, which is unknown: it does not have the form of a data_id.`,
        `Copy the data_id of an earlier result exactly; a chart's link is not one. ${GET_A_NEW_ID}`,
      );
    }
    const uuid = await uuidOf(dataId);
    const isChart = dataId.startsWith("c");
    const object = await this.env.CHARTS.get(isChart ? chartKey(uuid) : dataKey(uuid));
    if (!object) refuse(`Parameter 'data_id' is ${quote(id)}, which is unknown or has expired.`, GET_A_NEW_ID);

    const text = await object.text();
    const metadata: Metadata = object.customMetadata ?? {};
    requireKnownFormat(metadata);
    const expiry = expiryOf(metadata, this.env);
    if (expiry <= Date.now()) {
      refuse(`Parameter 'data_id' is ${quote(id)}, which expired at ${new Date(expiry).toISOString()}.`, GET_A_NEW_ID);
    }
    return isChart ? readPage(text).data : JSON.parse(text);
  }

  private async put(key: string, text: string, metadata: Metadata): Promise<void> {
    await this.env.CHARTS.put(key, text, { customMetadata: { ...metadata } });
  }
}
