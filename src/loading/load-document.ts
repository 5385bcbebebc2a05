import { sha256 } from "@noble/hashes/sha2";
import type { Company } from "../core/company.ts";
import { toHex } from "../core/digest.ts";
import type { DocumentHeader, Original, StoredDocument } from "../core/document.ts";
import { refuse } from "../core/refusal.ts";
import { inParts } from "../core/upload.ts";
import { ANALYSER_VERSION, GLOSSARY_VERSION } from "../core/versions.ts";
import type { Env } from "../env.ts";
import { type CompanyDocuments, findCompaniesDocuments } from "../library/catalog.ts";
import { mergeCompanies } from "../library/companies.ts";
import { findDocument } from "../library/documents.ts";
import { putOriginal } from "../library/originals.ts";
import { addToUpload, beginUpload, commitUpload } from "../library/uploads.ts";
import { openPdf } from "./pdf-engine.ts";
import { type Origin, prepareDocument } from "./prepare-document.ts";
import { type FileInMemory, readWithinLimits } from "./read-within-limits.ts";

interface LoadOptions {
  /** The companies that a file's own is looked up among. */
  known?: Company[];
  /** The id of a stored document that this one takes the place of. */
  refiles?: string;
}

const hashOf = async (bytes: Uint8Array): Promise<string> => toHex(await crypto.subtle.digest("SHA-256", bytes));

/** The hash that the command gives the same files: that of their bytes, one file after another. */
function sourceHashOf(files: FileInMemory[], originals: Original[]): string {
  if (originals.length === 1) return (originals[0] as Original).hash;
  return toHex(files.reduce((hash, { bytes }) => hash.update(bytes), sha256.create()).digest());
}

/** A file that is loaded again keeps the source, title and date that it does not state itself, as with the command. */
async function withStoredDetails(env: Env, header: DocumentHeader): Promise<DocumentHeader> {
  const [found] = await findCompaniesDocuments(env, [{ market: header.market, stockCode: header.stockCode }]);
  const same = (found as Partial<CompanyDocuments>).documents?.find(
    ({ sourceHash, reportType }) => sourceHash === header.sourceHash && reportType === header.reportType,
  );
  const { sourceUrl = same?.sourceUrl, title = same?.title, publishedOn = same?.publishedOn } = header;
  return { ...header, sourceUrl, title, publishedOn };
}

/** Reads a document's files in the Worker and stores it with its originals. It lands whole or not at all. */
export async function loadDocument(
  env: Env,
  files: FileInMemory[],
  origin: Origin,
  { known = [], refiles }: LoadOptions = {},
): Promise<StoredDocument> {
  const read = await readWithinLimits(files, { openPdf });
  const { header, companies, analysis, index, pages } = prepareDocument(read, origin, known);
  const originals = await Promise.all(
    files.map(
      async ({ name, bytes }, at) =>
        ({ ...read.files[at], hash: await hashOf(bytes), name, size: bytes.length }) as Original,
    ),
  );

  const earlier = refiles === undefined ? undefined : await findDocument(env, refiles);
  if (refiles && !earlier) refuse("The document was removed meanwhile.", "Upload its file again to have it back.");
  await mergeCompanies(env, companies);
  const copy = await beginUpload(env, {
    header: await withStoredDetails(env, { ...header, sourceHash: sourceHashOf(files, originals), originals }),
    id: refiles,
    analysis,
    pageCount: pages.length,
    force: "force" in origin && origin.force === true,
    analyserVersion: ANALYSER_VERSION,
    glossaryVersion: GLOSSARY_VERSION,
  });
  for (const [at, { bytes }] of files.entries()) await putOriginal(env, (originals[at] as Original).hash, bytes);
  for (const part of inParts(index.pages)) await addToUpload(env, copy, { pages: JSON.parse(part), buckets: [] });
  for (const part of inParts(index.buckets)) await addToUpload(env, copy, { pages: [], buckets: JSON.parse(part) });
  return commitUpload(env, copy);
}
