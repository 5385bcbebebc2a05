import { z } from "zod";
import type { Company } from "../core/company.ts";
import { refuse } from "../core/refusal.ts";
import {
  documentsInHeaders,
  type EdgarFiling,
  type FiledDocument,
  type FilingColumns,
  filingColumnsSchema,
  furtherFiles,
  otherFilings,
  periodicFilings,
} from "./edgar-filings.ts";
import { checkNotErrorPage, checkPrimaryDocument } from "./edgar-pages.ts";
import { companyNames, registrantName } from "./lists/names.ts";
import type { Origins } from "./origins.ts";
import { listAt, readJson, utf8 } from "./replies.ts";
import { type FetchLimits, NotFound, Service } from "./service.ts";
import {
  type Filing,
  type FilingQuery,
  firstYear,
  type Issuer,
  isAnnual,
  newestOfEach,
  once,
  type Part,
  type Source,
  selectFilings,
} from "./source.ts";

const NAME = "SEC EDGAR";
const TERMS =
  "US documents come from the SEC's EDGAR, which allows scripted access at up to 10 requests a second by clients " +
  "that name their user: https://www.sec.gov/os/accessing-edgar-data";

const addressSchema = z.object({ stateOrCountryDescription: z.string().nullish(), country: z.string().nullish() });
const submissionsSchema = z.object({
  name: z.string().nullish(),
  sicDescription: z.string().nullish(),
  addresses: z.object({ business: addressSchema.nullish() }).nullish(),
  fiscalYearEnd: z.string().nullish(),
  formerNames: z.array(z.object({ name: z.string() })).default([]),
  filings: z.object({
    recent: filingColumnsSchema,
    files: z.array(z.object({ name: z.string(), filingTo: z.string() })).default([]),
  }),
});
type Submissions = z.infer<typeof submissionsSchema>;
const folderSchema = z.object({ directory: z.object({ item: z.array(z.object({ name: z.string() })) }) });

const extensionOf = (name: string): string => /\.\w+$/.exec(name)?.[0] ?? "";

/** Adds what the SEC's record of the issuer knows beyond its list of tickers. */
function withSecRecord(company: Company, { name, formerNames, sicDescription, addresses }: Submissions): Company {
  const legal = company.names.length > 0 ? [] : [registrantName(name ?? undefined)];
  const former = formerNames.map((former) => registrantName(former.name));
  return {
    ...company,
    names: [...company.names, ...companyNames({ legal, former })],
    industry: sicDescription || undefined,
    region: addresses?.business?.stateOrCountryDescription || addresses?.business?.country || undefined,
  };
}

/** A company that moves under a new holding company gets a new CIK, and its past stays under the old one. */
function shortfallOf(cik: string, filings: Filing[], { years, publishedFrom }: FilingQuery): Issuer["shortfall"] {
  const found = filings.filter((filing) => filing.kind === "periodic_report" && isAnnual(filing)).length;
  if (publishedFrom || found >= years) return undefined;
  return {
    error: `The SEC holds ${found || "none"} of the ${years} annual reports asked for under CIK ${cik}.`,
    suggestion:
      "If the company was reorganised, its earlier reports are under its former CIK: look that up on sec.gov, " +
      "and give it in place of the ticker, as in US:CIK1234567.",
    isSevere: found === 0,
  };
}

/** US documents. `contact` is the user's own name and e-mail address, which the SEC demands of every client. */
export function edgar(origins: Origins, limits: FetchLimits, contact: string): Source {
  const service = new Service(
    {
      name: NAME,
      origins: [origins.SEC, origins.SEC_DATA],
      userAgent: contact,
      // The SEC allows ten requests a second, summed over all of a user's machines.
      pause: 125,
      onBlock: "Wait 10 minutes, since asking sooner lengthens a block, and check that SEC_CONTACT is your own.",
      checkReply: checkNotErrorPage,
    },
    limits,
  );
  const tickers = listAt("The SEC's list of tickers", service, `${origins.SEC}/files/company_tickers_exchange.json`);
  const listCompanies = once(tickers.download);
  const getJson = <T>(url: string, schema: z.ZodType<T>): Promise<T> =>
    service.get(url, (bytes) => readJson(NAME, schema, utf8(bytes)));

  async function listDocuments(folder: string, accession: string): Promise<FiledDocument[]> {
    try {
      return documentsInHeaders(await service.get(`${folder}/${accession}-index-headers.html`, utf8));
    } catch (error) {
      if (!(error instanceof NotFound)) throw error;
      return (await getJson(`${folder}/index.json`, folderSchema)).directory.item;
    }
  }

  function toFiling(cik: string, filing: EdgarFiling): Filing {
    const { accession, form, document, ...described } = filing;
    const folder = `${origins.SEC}/Archives/edgar/data/${cik}/${accession.replaceAll("-", "")}`;
    // An earnings release is the filing's exhibits alone, so it is cited by the page that lists them.
    const isRelease = filing.kind === "earnings_release";
    const url = `${folder}/${isRelease ? `${accession}-index.htm` : document}`;
    const getPart = async (name: string): Promise<Part> => ({
      extension: extensionOf(name),
      bytes: await service.get(
        `${folder}/${name}`,
        name === document && filing.kind !== "other" ? checkPrimaryDocument(form) : (bytes) => bytes,
      ),
    });
    async function download(): Promise<Part[]> {
      const parts = isRelease ? [] : [await getPart(document)];
      const documents = form === "10-Q" || filing.kind === "other" ? [] : await listDocuments(folder, accession);
      for (const name of furtherFiles(filing, documents)) parts.push(await getPart(name));
      // Some companies print their results in the 8-K itself.
      return parts.length > 0 ? parts : [await getPart(document)];
    }
    return { ...described, url, download };
  }

  /** The recent filings, and as many of the older pages as the query reaches back to. */
  async function listFilings({ filings, fiscalYearEnd }: Submissions, query: FilingQuery): Promise<FilingColumns[]> {
    const pages = [filings.recent];
    for (const older of filings.files.toSorted((a, b) => b.filingTo.localeCompare(a.filingTo))) {
      const first = firstYear(periodicFilings(pages, fiscalYearEnd), query);
      // A fiscal year's first quarter may be filed in the calendar year before.
      const since = query.publishedFrom ?? (first && `${first - 1}-04`);
      if (since && older.filingTo < since) break;
      pages.push(await getJson(`${origins.SEC_DATA}/submissions/${older.name}`, filingColumnsSchema));
    }
    return pages;
  }

  async function findClasses(stockCode: string): Promise<Company[]> {
    const all = await listCompanies();
    const cik = /^CIK(\d+)$/.exec(stockCode)?.[1];
    const issuerId = cik ? `cik:${cik}` : all.find((company) => company.stockCode === stockCode)?.issuerId;
    if (issuerId) {
      const listed = all.filter((company) => company.issuerId === issuerId);
      return listed.length > 0 ? listed : [{ market: "US", stockCode, names: [], issuerId }];
    }
    const classes = all.flatMap((company) => (company.stockCode.startsWith(`${stockCode}-`) ? company.stockCode : []));
    const advice =
      classes.length > 0
        ? `Name a share class: ${classes.join(", ")}.`
        : "Check the ticker. Give a delisted company by its CIK, as in US:CIK1234567.";
    return refuse(`The SEC lists no ticker ${stockCode}.`, advice);
  }

  return {
    terms: TERMS,
    documentOrigin: origins.SEC,
    companyLists: [{ name: tickers.name, download: listCompanies }],
    async findIssuer(stockCode, query) {
      const classes = await findClasses(stockCode);
      const cik = classes[0]?.issuerId?.replace("cik:", "") ?? "";
      const record = await getJson(
        `${origins.SEC_DATA}/submissions/CIK${cik.padStart(10, "0")}.json`,
        submissionsSchema,
      );
      const pages = await listFilings(record, query);
      const periodic = periodicFilings(pages, record.fiscalYearEnd).map((filing) => ({
        ...toFiling(cik, filing),
        reportType: filing.reportType,
      }));
      const reports = newestOfEach(periodic, ({ periodEnd }) => periodEnd);
      const others = otherFilings(pages).map((filing) => toFiling(cik, filing));
      const filings = selectFilings(reports, others, query);
      const companies = classes.map((company) => withSecRecord(company, record));
      return { companies, filings, shortfall: shortfallOf(cik, filings, query) };
    },
  };
}
