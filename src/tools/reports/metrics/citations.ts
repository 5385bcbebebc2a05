import type { Citation } from "../../../charts/model.ts";
import type { Cell } from "../../../figures/cells.ts";
import { isRatio, parseMetric } from "../../../figures/metrics.ts";
import { isValue } from "../../../figures/reading.ts";
import type { Words } from "./words.ts";

/** Only a PDF can be opened at a page. */
function pageUrl(sourceUrl: string | undefined, page: number): string | undefined {
  const url = sourceUrl === undefined ? undefined : new URL(sourceUrl);
  if (url && /\.pdf$/i.test(url.pathname)) url.hash = `page=${page}`;
  return url?.href;
}

function inWords(formula: string, words: Words): string {
  return formula.replace(/(prior_)?([a-z_]+)/g, (text, prior: string | undefined, name: string) => {
    const metric = parseMetric(name);
    if (!metric) return text;
    return prior ? words.prior(words.metric(metric)) : words.metric(metric);
  });
}

/** Where a chart's point is printed, or why it is a gap. */
export function citationOf({ subject, period, metric, reading }: Cell, words: Words): Citation {
  if (!isValue(reading)) {
    const { reason, report, page } = reading;
    const where = report && page && words.seePage(words.report(subject.name, report.reportType), page);
    return { sources: [], note: where ? `${reason} ${where}` : reason };
  }
  const { report, inputs, label } = reading;
  const notes = [
    ...(inputs ? [words.computed(isRatio(metric) ? inWords(label, words) : label)] : []),
    ...(report.reportType === period ? [] : [words.comparative(words.period(period))]),
  ];
  return {
    sources: (inputs ?? [reading]).map((row) => ({
      report: words.report(subject.name, report.reportType),
      page: row.page,
      label: row.period ? `${row.label} (${words.period(row.period)})` : row.label,
      url: pageUrl(report.header.sourceUrl, row.page),
    })),
    ...(notes.length > 0 && { note: notes.join(" ") }),
  };
}
