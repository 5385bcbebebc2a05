import { beforeEach, expect, it } from "vitest";
import { useLibrary } from "../ingest/harness.ts";
import { startStandIn } from "./stand-in/server.ts";

const library = useLibrary();
const ONE_REPORT_EACH = ["--fetch", "US:KITE-A", "CN-A:920997", "HK:09998", "--years", "1", "--annual-only"];
/** The SEC's fault falls on exhibit 13, after the 10-K itself has arrived. */
const LAST_FILES = /shareholders\.htm|finalpage|listconews/;

beforeEach(async () => {
  await library.empty();
  library.sources.reset();
});

const failures = ({ stderr }) => stderr.split("\n").toSorted();
const inEachMarket = (cause) =>
  ["CN-A:920997 2024a4 .*: cninfo", "HK:09998 2024a4 .*: HKEXnews", "US:KITE-A 2024a4 .*: SEC EDGAR"].map((report) =>
    expect.stringMatching(`^FAILED ${report} ${cause}`),
  );

it.for([
  [403, "refused us with status 403, so this run sent it nothing more\\. (Wait 10 minutes|Try again later)"],
  [429, "refused us with status 429.*a wait of 600 seconds"],
  [404, "has nothing at http.*load it as a file"],
  ["cut", "could not be reached or cut the connection.*Try again later"],
  ["error page", "sent an HTML error page.*Try again later"],
])("a download that ends in %s names the cause and loads nothing", async ([kind, cause], { onTestFinished }) => {
  const sources = await startStandIn();
  onTestFinished(sources.stop);
  sources.fail(LAST_FILES, kind);
  const result = await library.run(["ingest", ...ONE_REPORT_EACH], sources.env);
  expect(failures(result)).toEqual(inEachMarket(cause));
  expect(result.exitCode).toBe(1);
  expect(await library.names()).toEqual([]);
});

it("rides out faults that pass", async () => {
  library.sources.fail(/shareholders/, "cut", 1);
  library.sources.fail(/submissions/, 503, 1);
  library.sources.fail(/hisAnnouncement/, "empty", 1);
  library.sources.fail(/finalpage/, "error page", 1);
  library.sources.fail(/titleSearch/, "brief 429", 1);
  expect((await library.ingest(...ONE_REPORT_EACH)).all).toMatch(/3 reports loaded, 7 pages, 0 failed/);
});

it.each([403, "block page"])("sends the SEC nothing after its %s, and the next run resumes", async (kind) => {
  const command = ["--fetch", "US:FARZ", "US:DEPOZ", "CN-A:920997"];
  library.sources.fail(/submissions/, kind, 1);
  const { stderr } = await library.ingest(...command);
  expect(stderr).toMatch(/US:FARZ: SEC EDGAR .*Wait 10 minutes.*\nFAILED US:DEPOZ: The same cause as US:FARZ/);
  expect(library.sources.asked(/sec\.gov/)).toHaveLength(2);
  expect((await library.ingest(...command)).all).toContain("2 reports loaded, 1 report unchanged");
});

it("keeps the stored report whole when its corrected text fails to arrive", async () => {
  await library.ingest("--fetch", "CN-A:920997");
  library.sources.cn.gfbj0839997.announcements.unshift(["2025-06-01", "2024年年度报告（更正后）"]);
  library.sources.fail(/finalpage/, 404);
  expect((await library.ingest("--fetch", "CN-A:920997")).exitCode).toBe(1);
  expect(await library.text("CN-A:920997 2024a4")).toContain("发布于2025-04-20");
});

it("refuses a search reply that is not JSON or has changed its form", async () => {
  library.sources.fail(/hisAnnouncement/, "error page");
  library.sources.fail(/titleSearch|submissions/, "other shape");
  expect(failures(await library.ingest(...ONE_REPORT_EACH))).toEqual([
    expect.stringContaining("CN-A:920997: cninfo sent an HTML error page in place of JSON"),
    expect.stringContaining("HK:09998: HKEXnews answered in a form that Folio does not know (at result)"),
    expect.stringContaining("US:KITE-A: SEC EDGAR answered in a form that Folio does not know (at filings)"),
  ]);
});

it("loads the other company lists when one fails, and none of that one", async () => {
  library.sources.fail(/szse\.cn/, "error page");
  const { stderr, exitCode } = await library.ingest("--fetch-companies", "CN-A");
  expect(stderr).toMatch(/^FAILED Shenzhen's list: The Shenzhen exchange sent an HTML error page[^\n]*$/);
  expect(exitCode).toBe(1);
  expect(await library.company("CN-A", "609999")).toMatchObject({ listingDate: "2001-08-27" });
  expect(await library.company("CN-A", "009998")).toMatchObject({ listingDate: null });
});
