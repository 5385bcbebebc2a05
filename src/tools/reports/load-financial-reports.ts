import { z } from "zod";
import type { Company } from "../../core/company.ts";
import { type CompanyKey, MARKETS, type Market, possibleCompanies } from "../../core/identifiers.ts";
import type { Job, JobItem } from "../../core/job.ts";
import { quote, refuse } from "../../core/refusal.ts";
import type { Env } from "../../env.ts";
import { findCompaniesDocuments } from "../../library/catalog.ts";
import { oldestCountedRequest } from "../../library/jobs.ts";
import { type CompanyRequest, LookupError } from "../../library/lookup-error.ts";
import { ensureCompanyLists } from "../../loading/company-lists.ts";
import { endedBefore, ensureJob, marketsOnRequest, requireSecContact, watchJob } from "../../loading/start-job.ts";
import { DEFAULT_YEARS } from "../../loading/upkeep.ts";
import { readSetting } from "../../settings.ts";
import { defineTool } from "../define/define-tool.ts";
import { describeCompany } from "../explain-lookup.ts";
import { stockCode } from "./parameters.ts";

const MAX_YEARS = 10;
const DAY_MS = 24 * 60 * 60_000;
/** A model cannot wait, so the call does it, for less than any client's timeout. */
const PATIENCE_MS = 15_000;
/** Until then a finished job is reported, and not run again to look for newer reports or to retry what failed. */
const DONE_STANDS_MS = 6 * 60 * 60_000;
const FAILURE_STANDS_MS = 10 * 60_000;
/** "AAPL" or "0700.hk", but not "Apple": it has a digit, or no lower-case letter and no space. */
const LIKE_A_CODE = /^[^\p{Ll}\s]+$|\d/u;

/** A name must be the whole name of one listed company, since a load that guessed would use up the day's allowance. */
async function findCompany(env: Env, request: CompanyRequest, markets: Market[]): Promise<CompanyKey> {
  const text = request.stockCode.trim();
  const isSpelledOut = (key: CompanyKey): boolean =>
    request.market !== undefined || !/^\d{5,6}$/.test(text) || key.stockCode === text;
  const codes = possibleCompanies(text).filter((key) => markets.includes(key.market) && isSpelledOut(key));
  const [onlyCode] = codes.length === 1 ? codes : [];
  if (onlyCode && LIKE_A_CODE.test(text)) return onlyCode;

  const unready = (await Promise.all(markets.map((market) => ensureCompanyLists(env, market)))).find(Boolean);
  const found = await findCompaniesDocuments(
    env,
    markets.map((market) => ({ stockCode: text, market })),
    { names: [] },
  );
  const meant = found.flatMap((one): Company[] => {
    if (!(one instanceof LookupError)) return [one.company];
    if ("listed" in one.details) return one.details.listed;
    return "candidates" in one.details ? one.details.candidates : [];
  });
  const issuers = new Set(meant.map(({ market, stockCode, issuerId }) => `${market} ${issuerId ?? stockCode}`));
  if (issuers.size === 1) return { market: (meant[0] as Company).market, stockCode: (meant[0] as Company).stockCode };
  if (issuers.size > 1)
    refuse(`${quote(text)} could be ${meant.map(describeCompany).join(" or ")}.`, "Give its code and its 'market'.");
  if (unready?.status === "loading")
    refuse("The company lists are still being fetched.", "Call again in a moment, or give the company's code.");
  refuse(
    `${quote(text)} is not the code or the whole name of a company in ${markets.join(" or ")}.`,
    "Find its code with searchCompanyInfo.",
  );
}

async function refuseOverLimit(env: Env, since: number, limit: number): Promise<never> {
  const oldest = await oldestCountedRequest(env, { since, limit });
  const comeBack = oldest === undefined ? "" : `Call again after ${new Date(oldest + DAY_MS).toISOString()}. `;
  refuse(
    `This server loads at most ${limit} companies a day on request, and has reached that.`,
    `${comeBack}The server's operator can load it now, or raise LOADS_PER_DAY.`,
  );
}

function describeItem({ market, stockCode }: CompanyKey, years: number, item: JobItem): object {
  const { reportType, status, id, publishedOn, key, fault } = item;
  const remedy =
    fault?.cause === "too large"
      ? `The server's operator can load it with: folio ingest --fetch ${market}:${stockCode} --years ${years} --url URL`
      : fault?.suggestion;
  const failure = status === "failed" && fault && { reason: `${fault.error} ${remedy}`, sourceUrl: key };
  return { reportType, status, id, publishedOn, ...failure };
}

function describeJob(company: CompanyKey, years: number, { status, items, fault }: Job): object {
  const next = "Reports marked loaded can be used now. Call again with the same arguments for progress.";
  return {
    status,
    ...company,
    reports: items.map((item) => describeItem(company, years, item)),
    ...(fault &&
      status !== "loading" && { [status === "failed" ? "reason" : "warning"]: `${fault.error} ${fault.suggestion}` }),
    ...(status === "loading" && { next }),
  };
}

export const loadFinancialReports = defineTool({
  name: "loadFinancialReports",
  title: "Load a company's reports",
  description:
    "Download a company's reports that are not loaded, newest first. While status is loading, call again for progress.",
  readOnly: false,
  idempotent: true,
  openWorld: true,
  isOffered: (env) => marketsOnRequest(env).length > 0,
  parameters: {
    stockCode: stockCode.describe("Code or name. Example: AAPL"),
    market: z.enum(MARKETS).optional().describe("Example: US"),
    years: z.number().int().min(1).max(MAX_YEARS).default(DEFAULT_YEARS).describe("Default 3. Example: 5"),
  },
  async run({ years, ...request }, { env }) {
    const offered = marketsOnRequest(env);
    if (request.market && !offered.includes(request.market)) {
      refuse(
        `This server loads on request only in ${offered.join(" and ")}, and not in ${request.market}.`,
        "The server's operator can load the company, or add its market to LOAD_ON_REQUEST.",
      );
    }
    const company = await findCompany(env, request, request.market ? [request.market] : offered);
    if (company.market === "US") requireSecContact(env);

    const askedAt = Date.now();
    const [found] = await findCompaniesDocuments(env, [company]);
    const storedIds = new Set(found instanceof LookupError ? [] : found?.documents.map(({ id }) => id));
    const startsAgain = (job: Job): boolean => {
      const wantsMore = job.request.kind === "company" && job.request.years < years;
      const isWhole = job.status === "done" && job.items.every(({ status }) => status === "loaded");
      const wasRemoved =
        job.status === "done" && job.updatedAt < askedAt && job.items.some(({ id }) => id && !storedIds.has(id));
      return wantsMore || wasRemoved || endedBefore(job, isWhole ? DONE_STANDS_MS : FAILURE_STANDS_MS);
    };
    const allowance = { since: Date.now() - DAY_MS, limit: readSetting(env, "LOADS_PER_DAY") };
    const job =
      (await ensureJob(env, { kind: "company", ...company, years }, startsAgain, allowance)) ??
      (await refuseOverLimit(env, allowance.since, allowance.limit));
    return { texts: [JSON.stringify(describeJob(company, years, await watchJob(env, job, PATIENCE_MS)))] };
  },
});
