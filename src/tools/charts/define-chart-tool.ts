import { z } from "zod";
import { VIEWER_TOOL_META } from "../../charts/app-meta.ts";
import { warningsFor } from "../../charts/rules/suitability.ts";
import { saveChart } from "../../charts/store.ts";
import { CHART_TYPES, type ChartTypeId } from "../../charts/types/index.ts";
import { languageOf } from "../../charts/words.ts";
import type { Fault } from "../../core/refusal.ts";
import { defineTool, type Tool } from "../define/define-tool.ts";
import { requireData } from "../require-data.ts";
import { chartFaults, presented } from "./chart-data.ts";
import { type ChartArguments, HEADING, STYLE_AND_ID, withoutEmptyLists } from "./parameters.ts";
import { reusedData } from "./reused-data.ts";
import { sentData, sentDataFaults } from "./sent-data.ts";
import { TYPES_OF_TOOL } from "./types-of-tool.ts";

interface ChartToolDefinition {
  name: keyof typeof TYPES_OF_TOOL;
  title: string;
  description: string;
  /** The parameters that carry and label its data. */
  data: { [Name in keyof ChartArguments]?: z.ZodType<ChartArguments[Name]> };
}

function otherToolFaults(type: unknown): Fault[] {
  const [tool] = Object.entries(TYPES_OF_TOOL).find(([, ids]) => ids.some((id) => id === type)) ?? [];
  return tool ? [{ error: `Another tool draws a ${type}.`, suggestion: `For a ${type}, call ${tool}.` }] : [];
}

/** A tool that draws one family of chart types, from data in the call or from a `data_id`. */
export function defineChartTool({ name, title, description, data: dataParameters }: ChartToolDefinition): Tool {
  const ids: ChartTypeId[] = TYPES_OF_TOOL[name];
  const [usual] = TYPES_OF_TOOL[name];
  return defineTool({
    name,
    title,
    description,
    readOnly: false,
    idempotent: false,
    meta: VIEWER_TOOL_META,
    parameters: {
      chart_type: z.enum(ids).default(usual).describe(`Example: ${usual}`),
      ...HEADING,
      ...(dataParameters as Record<never, z.ZodType>),
      ...STYLE_AND_ID,
    },
    check(sound, faulty) {
      const { chart_type: id, data_id } = sound;
      const elsewhere = otherToolFaults(faulty.chart_type);
      // The data of another tool's type may have another form, so it is not judged here.
      const hasOwnData = elsewhere.length === 0 && !data_id && !("data_id" in faulty);
      const dataFaults = hasOwnData
        ? sentDataFaults(withoutEmptyLists(sound), faulty, {
            form: CHART_TYPES[id ?? usual],
            instead: "data_id",
            further: (data, args) => (id ? chartFaults(data, id, args) : []),
          })
        : [];
      return [...elsewhere, ...dataFaults];
    },
    async run(given, context) {
      const args = withoutEmptyLists(given);
      const { chart_type: type, template_id: template, data_id } = args;
      const { data, warnings: reuseWarnings } = data_id
        ? reusedData(await requireData(context.env, data_id), type, args)
        : { data: presented(sentData(args, CHART_TYPES[type]), type, args), warnings: [] };
      const warnings = [...reuseWarnings, ...warningsFor(type, data)];
      // A Chinese title makes a Chinese page, even of data that was worded in English.
      const isTitledInChinese = languageOf({ title: args.title, categories: [], series: [] }) === "zh";
      const language = isTitledInChinese && data_id ? "zh" : languageOf(data);
      const saved = await saveChart(context, { type, template, language, data });
      const details = {
        data_id: saved.dataId,
        image_url: saved.imageUrl,
        expires_at: saved.expiresAt,
        warnings: warnings.length > 0 ? warnings : undefined,
      };
      // A host that shows the chart inline may give the model the structured result and none of the text.
      const structured = { url: saved.link, ...details };
      return { texts: [saved.link, JSON.stringify(details)], structured, meta: saved.meta };
    },
  });
}
