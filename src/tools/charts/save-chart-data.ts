import { z } from "zod";
import { readCsv } from "../../charts/csv/read-csv.ts";
import { saveData } from "../../charts/data/store.ts";
import { lengthOf } from "../../charts/dataset.ts";
import { limitFaults } from "../../charts/rules/limits.ts";
import { Refusal } from "../../core/refusal.ts";
import { defineTool } from "../define/define-tool.ts";
import { withHeadings } from "./chart-data.ts";
import { AXES, HEADING, TABLE, withoutEmptyLists } from "./parameters.ts";
import { emptinessFaults, type Form, sentData, sentDataFaults } from "./sent-data.ts";

const FORM: Form = { takes: "table" };

const NO_DATA = {
  error: "Parameter 'csv' is missing or empty, and so is 'series_data'.",
  suggestion:
    "Send 'csv' with a header and at least one row, such as \"Year,Sales\\n2025,12\"; or send 'series_data' as an " +
    "array of arrays of numbers, one a series. Example: [[65, 59, 80]]",
};

export const saveChartData = defineTool({
  name: "saveChartData",
  title: "Save chart data",
  description:
    "Store arrays or csv once; returns a data_id for any chart tool. Beside a data_id, series_names and categories pick from it.",
  readOnly: false,
  idempotent: false,
  parameters: {
    csv: z
      .string()
      .optional()
      .describe(
        "CSV or a pasted table: a header, then a label and values a row; blank is a gap. Example: Year,Sales\\n2025,12",
      ),
    ...TABLE,
    ...HEADING,
    ...AXES,
  },
  check(given, faulty) {
    const sound = withoutEmptyLists(given);
    if (!sound.csv && !("csv" in faulty)) {
      const hasArrays = Object.keys(TABLE).some((name) => name in sound || name in faulty);
      return hasArrays ? sentDataFaults(sound, faulty, { form: FORM, instead: "csv" }) : [NO_DATA];
    }
    return Object.keys(TABLE)
      .filter((name) => name in sound)
      .map((name) => ({
        error: `Parameter '${name}' is given beside 'csv', which holds all of the data.`,
        suggestion: "Send either 'csv', or 'categories', 'series_names' and 'series_data'.",
      }));
  },
  async run(given, { env, origin }) {
    const args = withoutEmptyLists(given);
    const { data, warnings } = args.csv ? readCsv(args.csv) : { data: sentData(args, FORM), warnings: [] };
    const faults = [...limitFaults(data), ...emptinessFaults(data, "csv")];
    if (faults.length > 0) throw new Refusal(faults);
    const { dataId, url, expiresAt } = await saveData({ env, origin }, withHeadings(data, args));
    const summary = {
      data_id: dataId,
      url,
      series_names: data.series.map(({ name }) => name),
      values_per_series: lengthOf(data),
      expires_at: expiresAt,
      warnings: warnings.length > 0 ? warnings : undefined,
    };
    return { texts: [JSON.stringify(summary)] };
  },
});
