/** The cautions in words for whoever opens the chart or the data page. A chart notes its own gaps and currencies. */
import { isLineMetric } from "../../../core/metrics/index.ts";
import type { Cautions } from "../../../figures/cautions.ts";
import type { MetricCell } from "../../../figures/cells.ts";
import { distinct } from "../../../figures/printed.ts";
import { isValue, type Value } from "../../../figures/reading.ts";
import type { Basis } from "../../../figures/reports.ts";
import type { Subject } from "../../../figures/subjects.ts";
import { amountOf, wordCautions } from "./warnings.ts";
import type { Words } from "./words.ts";

const MAX_NAMED = 3;

function hasDerivedPart(value: Value): boolean {
  if (value.kind !== "operation") return "operand" in value && hasDerivedPart(value.operand);
  return value.isDerived === true || hasDerivedPart(value.left) || hasDerivedPart(value.right);
}

export function notesOf(cautions: Cautions, cells: MetricCell[], basis: Basis, words: Words): string[] {
  const say = (english: string, chinese: string): string => (words.language === "zh" ? chinese : english);
  const list = (all: string[]): string => {
    const items = distinct(all);
    const more = items.length > MAX_NAMED ? say(` and ${items.length - MAX_NAMED} more`, `等${items.length}项`) : "";
    return items.slice(0, MAX_NAMED).join(say("; ", "；")) + more;
  };
  const hasOneCompany = cells.every(({ subject }) => subject === cells[0]?.subject);
  const whose = ({ subject }: { subject: Subject }): string => (hasOneCompany ? "" : `${subject.name} `);
  const changes = (items: Cautions["restatedLater"]): string =>
    list(
      items.map((item) => {
        const { metric, label, period, isQuarter } = item.first.figure;
        const name = isLineMetric(metric) ? words.metric(metric) : label;
        const when = words.period(period, isQuarter ? "quarter" : "reported");
        return `${whose(item)}${when} ${name} ${amountOf(item.first)} → ${amountOf(item.later)}`;
      }),
    );

  const notes = wordCautions(cautions, {
    mixedLengths: () =>
      say(
        "The periods differ in length, so income and cash flows are not comparable.",
        "各期间长度不同，损益和现金流量不可直接比较。",
      ),
    yearEnds(ends) {
      const dates = list(ends.map(({ subject, period, end }) => `${subject.name} ${words.period(period)} (${end})`));
      return say(`Fiscal periods end on different dates: ${dates}.`, `各会计期间的截止日不同：${dates}。`);
    },
    restatedLater: (items) =>
      say(
        `As first reported. Later restated: ${changes(items)}.`,
        `数据为首次披露值，其后经追溯调整：${changes(items)}。`,
      ),
    notLastPrinting: (items) =>
      say(
        `From the last report that has all inputs alike. Later restated in part: ${changes(items)}.`,
        `取自各项数据口径一致的最近一份报告，其中部分其后经追溯调整：${changes(items)}。`,
      ),
    restatedHere: (items) =>
      say(`As last reported. Restated: ${changes(items)}.`, `数据为最新披露值，已追溯调整：${changes(items)}。`),
    restatedBetween(items) {
      const periods = list(items.map((item) => whose(item) + words.period(item.period, basis)));
      return say(
        `Worked out from reports on both sides of a restatement: ${periods}.`,
        `以下数据由追溯调整前后的报告推算，口径可能不一致：${periods}。`,
      );
    },
    unchecked(items) {
      const periods = list(items.map((item) => whose(item) + words.period(item.period, basis)));
      return say(
        `Worked out from an earlier report and a later one's comparative, which may be restated: ${periods}.`,
        `以下数据由较早的报告与其后报告的比较数推算，比较数可能已追溯调整：${periods}。`,
      );
    },
    restatedQuarters(items) {
      const periods = list(items.map((item) => whose(item) + words.period(item.period, "quarter")));
      return say(
        `From a report that restates other quarters, so the four need not add up to the year: ${periods}.`,
        `以下季度取自已追溯调整其他季度的报告，四个季度之和可能不等于全年：${periods}。`,
      );
    },
    splits: (items) =>
      say(
        `Figures per share cross a share split or a similar restatement: ${changes(items)}.`,
        `每股数据跨越拆股、送转或类似调整，前后不可比：${changes(items)}。`,
      ),
    skipped(items) {
      const periods = list(items.map(({ period }) => words.period(period, basis)));
      return say(`Not shown, so the periods are unevenly spaced: ${periods}.`, `未列示${periods}，期间间隔不等。`);
    },
    standIns(items) {
      const periods = list(items.map((item) => whose(item) + words.period(item.report.reportType)));
      return say(
        `From a summary, an earnings release or a transition report, not a full report: ${periods}.`,
        `取自摘要、业绩公告或过渡期报告，而非完整报告：${periods}。`,
      );
    },
    subtractedNegatives: (labels) =>
      say(
        `Printed negative, so subtracting it adds its amount: ${list(labels)}.`,
        `以负数列示，相减即为加上其金额：${list(labels)}。`,
      ),
  });
  if (!cells.some(({ reading }) => isValue(reading) && hasDerivedPart(reading))) return notes;
  const derivation =
    basis === "ttm"
      ? say(
          "Twelve months are the year to date, plus the last year, less the same months of it.",
          "TTM 为本期累计数加上年全年数，减上年同期累计数。",
        )
      : say(
          "A quarter that is not printed is the difference of two year-to-date figures.",
          "未单独披露的单季度数据由两期累计数相减得出。",
        );
  return [...notes, derivation];
}
