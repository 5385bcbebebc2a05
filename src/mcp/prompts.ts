import type { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";

interface Prompt {
  name: string;
  title: string;
  description: string;
  drawsChart: boolean;
  argsSchema: z.ZodObject;
  text(args: Record<string, unknown>): string;
}

const company = z.string().describe("A name or a stock code. Example: Example Robotics");
const metrics = z.string().optional().describe("In plain words. Example: revenue and net margin");

const CITE =
  "Give me the link and a few sentences on what it shows, citing each figure's report and page with its url. Pass on " +
  "any warnings. For a missing figure give its reason; never estimate it.";

const PROMPTS: Prompt[] = [
  {
    name: "company_trend",
    title: "Chart a company's trend",
    description: "Chart one company's figures over its annual reports, every point citing its page.",
    drawsChart: true,
    argsSchema: z.object({ company, metrics }),
    text: (args) => `Chart the trend in ${args.metrics || "revenue and gross margin"} of ${args.company}.

1. Call getFinancialMetrics with its name and the metrics. Write any ratio that is not standard as a formula. For quarters, set basis to quarter.
2. Pass the data_id, and no numbers, to createBarLineChart if there are both amounts and percentages, or else to createLineChart.
3. ${CITE}`,
  },
  {
    name: "compare_companies",
    title: "Compare companies",
    description: "Set up to ten companies side by side for one period, every point citing its page.",
    drawsChart: true,
    argsSchema: z.object({
      companies: z.string().describe("Names or stock codes. Example: Example Robotics, Example Ferries"),
      metrics,
      period: z.string().optional().describe("Default: the latest year that all have. Example: 2025"),
    }),
    text: (args) => `Compare ${args.companies} on ${args.metrics || "revenue growth and net margin"}.

1. The period is ${args.period || "the latest annual report that listFinancialReports shows for all of them"}.
2. Call getFinancialMetrics once, with all the names and that one report type. Currencies are never converted, so compare percentages where they differ.
3. Pass the data_id, and no numbers, to createBarChart.
4. ${CITE}`,
  },
  {
    name: "cited_answer",
    title: "Answer from the reports",
    description: "Answer a question about a company from its reports, citing the pages.",
    drawsChart: false,
    argsSchema: z.object({ company, question: z.string().describe("Example: Why did the gross margin rise?") }),
    text: (args) => `Answer from the financial reports of ${args.company}: ${args.question}

1. Its name works as its code. Take statement lines, ratios and formulas from getFinancialMetrics, and segments and other tables from getFinancialTable. listFinancialReports shows what is loaded.
2. For anything else call financialKeywordSearch with a few terms, best in Simplified Chinese for CN-A and English for HK and US.
3. Read the best pages with getFinancialReportPages, checking each table's unit, currency and period.
4. Cite the report and page of every claim, with its url. If the reports do not say, tell me so.`,
  },
];

/** Offers the common jobs, leaving out those that need the chart tools when the endpoint has none. */
export function registerPrompts(mcp: McpServer, withCharts: boolean): void {
  for (const { name, title, description, argsSchema, text, drawsChart } of PROMPTS) {
    if (drawsChart && !withCharts) continue;
    mcp.registerPrompt(name, { title, description, argsSchema }, (args) => ({
      messages: [{ role: "user", content: { type: "text", text: text(args) } }],
    }));
  }
}
