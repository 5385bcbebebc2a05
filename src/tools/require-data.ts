import { findData } from "../charts/data/store.ts";
import type { Dataset } from "../charts/model.ts";
import { DATA_ID } from "../charts/storage/ids.ts";
import { quote, refuse } from "../core/refusal.ts";
import type { Env } from "../env.ts";

const GET_A_NEW_ID =
  "Send the data itself, or get a new data_id from saveChartData, getFinancialMetrics or getFinancialTable.";

/** The data that a caller's `data_id` stands for. */
export async function requireData(env: Env, given: string): Promise<Dataset> {
  const dataId = given.trim().toLowerCase();
  const parameter = `Parameter 'data_id' is ${quote(given)}`;
  if (!DATA_ID.test(dataId)) {
    refuse(
      `${parameter}, which is unknown: it does not have the form of a data_id.`,
      `Copy the data_id of an earlier result exactly; a chart's link is not one. ${GET_A_NEW_ID}`,
    );
  }
  const stored = await findData(env, dataId);
  if (!stored) refuse(`${parameter}, which is unknown or has expired.`, GET_A_NEW_ID);
  if (stored.expiry <= Date.now()) {
    refuse(`${parameter}, which expired at ${new Date(stored.expiry).toISOString()}.`, GET_A_NEW_ID);
  }
  return stored.data;
}
