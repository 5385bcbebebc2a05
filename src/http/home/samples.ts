/** Questions to ask of the sample companies, and a chart of one of them whose points open its reports. */
import type { Chart } from "../../charts/model.ts";
import { SAMPLE_COMPANIES } from "../../core/samples.ts";
import { readCells } from "../../figures/cells.ts";
import { metricsNeeded, parseEntry } from "../../figures/entries.ts";
import { chooseSubjects } from "../../figures/subjects.ts";
import { presented } from "../../tools/charts/chart-data.ts";
import type { ToolContext } from "../../tools/define/define-tool.ts";
import { findNamedCompanies } from "../../tools/reports/metrics/companies.ts";
import { layOut } from "../../tools/reports/metrics/dataset.ts";
import { chooseColumns } from "../../tools/reports/metrics/periods.ts";
import { WORDS } from "../../tools/reports/metrics/words.ts";

export const FIRST_QUESTIONS = [
  "Chart Example Robotics' revenue and gross margin, with sources.",
  "Show Example Robotics' revenue by segment over three years as stacked bars.",
  "Put Example Ferries' income statement in a spreadsheet.",
  "画出示例茶业最近八个季度的单季度营业收入。",
];

export const SAMPLE_CALL = { stockCodes: ["SAMPLE"], metrics: ["revenue", "gross_margin"] };

/**
 * What `SAMPLE_CALL` and then createBarLineChart would draw; undefined when that sample is not loaded. The home page
 * needs no token, so this stores nothing and links to no company but the fictional one.
 */
export async function sampleChart(context: ToolContext): Promise<Chart | undefined> {
  const [{ name, market }] = SAMPLE_COMPANIES;
  const entries = SAMPLE_CALL.metrics.map(parseEntry);
  const { found, figures } = await findNamedCompanies(
    context.env,
    SAMPLE_CALL.stockCodes,
    market,
    metricsNeeded(entries),
  );
  const loaded = chooseSubjects(found, figures, { ids: [], script: "latin" });
  const subjects = loaded.filter((subject) => subject.name === name && subject.reports.length > 0);
  if (subjects.length === 0) return undefined;

  const readingOptions = { basis: "reported", restated: false } as const;
  const columns = chooseColumns(context.env, subjects, [], readingOptions.basis);
  const cells = readCells(subjects, columns, entries, readingOptions);
  const { dataset } = layOut(cells, { readingOptions, words: WORDS.en, context });
  return {
    type: "bar_line_chart",
    template: "default",
    language: "en",
    data: presented(dataset, "bar_line_chart", {}),
  };
}
