// What each kind of job has to do, as a list of steps that can each be repeated.
import type { Company } from "../core/company.ts";
import type { CompanyKey } from "../core/identifiers.ts";
import { type JobItem, type JobRequest, MAX_SERVER_FILE_BYTES } from "../core/job.ts";
import { type Fault, refuse } from "../core/refusal.ts";
import type { Env } from "../env.ts";
import { type CompanyDocuments, findCompaniesDocuments } from "../library/catalog.ts";
import { listCompanies, mergeCompanies } from "../library/companies.ts";
import { bookTurn } from "../library/jobs.ts";
import { readOriginal } from "../library/originals.ts";
import { SETTING_NAMES } from "../settings.ts";
import type { Source } from "../sources/source.ts";
import { openSources } from "../sources/sources.ts";
import { loadDocument } from "./load-document.ts";
import { downloadName } from "./prepare-document.ts";
import { requireSecContact } from "./start-job.ts";

type Landed = Pick<JobItem, "id" | "reportType">;

export interface Step extends Pick<JobItem, "key" | "reportType" | "publishedOn"> {
  /** Set when the library has it already. */
  landed?: Landed;
  load(): Promise<Landed>;
}

export interface Plan {
  /** The most useful first. */
  steps: Step[];
  /** Set when the source holds less than was asked for. */
  shortfall?: Fault;
}

/** A source asked every job to stay away for a while. */
export class SourcePaused extends Error {
  constructor(readonly until: number) {
    super("The source has asked for a pause.");
  }
}

/** Past this, waiting in the queue is better than waiting in the Worker. */
const MAX_WAIT_MS = 20_000;
const COMPANIES_PER_WRITE = 500;
const COMPANIES_PER_READ = 2000;

function sourceOf(env: Env, { market }: Pick<CompanyKey, "market">): Promise<Source> {
  return openSources({
    settings: Object.fromEntries(SETTING_NAMES.map((name) => [name, env[name]])),
    maxBytes: MAX_SERVER_FILE_BYTES,
    secContact: async () => requireSecContact(env),
    async takeTurn(service, pause) {
      const turn = await bookTurn(env, service, pause, Date.now() + MAX_WAIT_MS + pause);
      if (turn > Date.now() + MAX_WAIT_MS) throw new SourcePaused(turn);
      await scheduler.wait(Math.max(0, turn - Date.now()));
    },
  })(market);
}

async function planCompany(env: Env, asked: CompanyKey, years: number): Promise<Plan> {
  const { companies, filings, shortfall } = await (await sourceOf(env, asked)).findIssuer(asked.stockCode, { years });
  if (filings.length === 0) {
    refuse(
      "The source lists no periodic report for it.",
      shortfall?.suggestion ?? "Check the code: funds and new listings have none.",
    );
  }
  await mergeCompanies(env, companies);
  const [found] = await findCompaniesDocuments(env, [asked]);
  const stored = (found as Partial<CompanyDocuments>).documents ?? [];
  // Share classes share their documents, so new ones go where the issuer's are already.
  const stockCode = stored[0]?.stockCode ?? asked.stockCode;
  const company = companies.find((each) => each.stockCode === stockCode) ?? companies[0] ?? { ...asked, names: [] };

  const steps = filings.map(({ download, ...listing }): Step => {
    const same = stored.find(({ sourceUrl }) => sourceUrl === listing.url);
    return {
      key: listing.url,
      reportType: listing.reportType,
      publishedOn: listing.publishedOn,
      landed: same && { id: same.id, reportType: same.reportType },
      async load() {
        const files = (await download()).map(({ extension, bytes }, at) => ({
          name: downloadName(company, listing, at, extension),
          bytes,
        }));
        const { id, reportType } = await loadDocument(env, files, { company, listing });
        return { id, reportType };
      },
    };
  });
  return { steps, shortfall: shortfall && { error: shortfall.error, suggestion: shortfall.suggestion } };
}

async function planLists(env: Env, request: Pick<CompanyKey, "market">): Promise<Plan> {
  const steps = (await sourceOf(env, request)).companyLists.map(({ name, download }) => ({
    key: name,
    async load() {
      const companies = await download();
      for (let start = 0; start < companies.length; start += COMPANIES_PER_WRITE) {
        await mergeCompanies(env, companies.slice(start, start + COMPANIES_PER_WRITE));
      }
      return {};
    },
  }));
  return { steps };
}

async function allCompanies(env: Env): Promise<Company[]> {
  const companies: Company[] = [];
  for (;;) {
    const last = companies.at(-1);
    const next = await listCompanies(env, last ? [last.market, last.stockCode] : [], COMPANIES_PER_READ);
    companies.push(...next);
    if (next.length < COMPANIES_PER_READ) return companies;
  }
}

function planFile(env: Env, { file, claim, force, refiles }: JobRequest & { kind: "file" }): Plan {
  const load = async (): Promise<Landed> => {
    const stored =
      (await readOriginal(env, file.hash)) ?? refuse("The uploaded file is no longer kept.", "Upload it again.");
    const files = [{ name: file.name, bytes: new Uint8Array(await stored.arrayBuffer()) }];
    const known = await allCompanies(env);
    const { id, reportType } = await loadDocument(
      env,
      files,
      { given: claim, fileName: file.name, force },
      { known, refiles },
    );
    return { id, reportType };
  };
  return { steps: [{ key: file.name, load }] };
}

export async function planJob(env: Env, request: JobRequest): Promise<Plan> {
  if (request.kind === "company")
    return planCompany(env, { market: request.market, stockCode: request.stockCode }, request.years);
  return request.kind === "lists" ? planLists(env, request) : planFile(env, request);
}
