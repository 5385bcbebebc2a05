import { extname } from "node:path";
import { z } from "zod";
import type { Company } from "../core/company.ts";
import { refuse } from "../core/refusal.ts";
import {
  continuations,
  documentsInHeaders,
  type EdgarFiling,
  type FiledDocument,
  filingColumnsSchema,
  periodicFilings,
} from "./edgar-filings.ts";
import { checkNotErrorPage, checkPrimaryDocument } from "./edgar-pages.ts";
import { companyNames, registrantName } from "./lists/names.ts";
import type { Origins } from "./origins.ts";
import { checkShape, listAt, parseJson } from "./replies.ts";
import { NotFound, Service } from "./service.ts";
import { type Filing, firstYear, newestOfEach, once, type Part, type Source } from "./source.ts";

const NAME = "SEC EDGAR";

const submissionsSchema = z.object({
  fiscalYearEnd: z.string().nullish(),
  formerNames: z.array(z.object({ name: z.string() })).default([]),
  filings: z.object({
    recent: filingColumnsSchema,
    files: z.array(z.object({ name: z.string(), filingTo: z.string() })).default([]),
  }),
});
const folderSchema = z.object({ directory: z.object({ item: z.array(z.object({ name: z.string() })) }) });

/** US reports. `contact` is the user's own name and e-mail address, which the SEC demands of every client. */
export function edgar(origins: Origins, contact: string): Source {
  const service = new Service({
    name: NAME,
    userAgent: contact,
    // The SEC allows ten requests a second, summed over all of a user's machines.
    pause: 125,
    onBlock: "Wait 10 minutes, since asking sooner lengthens a block, and check that SEC_CONTACT is your own.",
    checkReply: checkNotErrorPage,
  });
  const tickers = listAt("The SEC's list of tickers", service, `${origins.SEC}/files/company_tickers_exchange.json`);
  const listCompanies = once(tickers.download);
  const getJson = <T>(url: string, schema: z.ZodType<T>): Promise<T> =>
    service.get(url, (bytes) => checkShape(NAME, schema, parseJson(bytes)));

  async function listDocuments(folder: string, accession: string): Promise<FiledDocument[]> {
    try {
      return documentsInHeaders(await service.get(`${folder}/${accession}-index-headers.html`, String));
    } catch (error) {
      if (!(error instanceof NotFound)) throw error;
      return (await getJson(`${folder}/index.json`, folderSchema)).directory.item;
    }
  }

  function toFiling(cik: string, filing: EdgarFiling): Filing {
    const { accession, form, document, ...period } = filing;
    const folder = `${origins.SEC}/Archives/edgar/data/${cik}/${accession.replaceAll("-", "")}`;
    const url = `${folder}/${document}`;
    async function download(): Promise<Part[]> {
      const parts = [{ extension: extname(document), bytes: await service.get(url, checkPrimaryDocument(form)) }];
      const documents = form === "10-Q" ? [] : await listDocuments(folder, accession);
      for (const name of continuations(filing, documents)) {
        parts.push({ extension: extname(name), bytes: await service.get(`${folder}/${name}`, (bytes) => bytes) });
      }
      return parts;
    }
    return { ...period, url, download };
  }

  async function findClasses(stockCode: string): Promise<Company[]> {
    const all = await listCompanies();
    const issuerId = all.find((company) => company.stockCode === stockCode)?.issuerId;
    if (issuerId) return all.filter((company) => company.issuerId === issuerId);
    const classes = all.flatMap((company) => (company.stockCode.startsWith(`${stockCode}-`) ? company.stockCode : []));
    const advice =
      classes.length > 0
        ? `Name a share class: ${classes.join(", ")}.`
        : "Check the ticker. A delisted company's reports can be loaded as files.";
    return refuse(`The SEC lists no ticker ${stockCode}.`, advice);
  }

  return {
    companyLists: [{ name: tickers.name, download: listCompanies }],
    async findIssuer(stockCode, years) {
      const classes = await findClasses(stockCode);
      const cik = classes[0]?.issuerId?.replace("cik:", "") ?? "";
      const submissions = `${origins.SEC_DATA}/submissions`;
      const issuer = await getJson(`${submissions}/CIK${cik.padStart(10, "0")}.json`, submissionsSchema);
      const pages = [issuer.filings.recent];
      for (const older of issuer.filings.files.toSorted((a, b) => b.filingTo.localeCompare(a.filingTo))) {
        // A fiscal year's first quarter may be filed in the calendar year before.
        const first = firstYear(periodicFilings(pages, issuer.fiscalYearEnd), years);
        if (first && older.filingTo < `${first - 1}-04`) break;
        pages.push(await getJson(`${submissions}/${older.name}`, filingColumnsSchema));
      }
      const filings = periodicFilings(pages, issuer.fiscalYearEnd).map((filing) => toFiling(cik, filing));
      const former = companyNames({ former: issuer.formerNames.map(({ name }) => registrantName(name)) });
      return {
        companies: classes.map((company) => ({ ...company, names: [...company.names, ...former] })),
        filings: newestOfEach(filings, ({ periodEnd }) => periodEnd),
      };
    },
  };
}
