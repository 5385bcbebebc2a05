import { Hono } from "hono";
import libraryCode from "../../dist/library.txt";
import { pageStart } from "../charts/page/markup.ts";
import { contentSecurityPolicy } from "../charts/page/policy.ts";
import { displayName } from "../core/company-names.ts";
import { hashSource } from "../core/digest.ts";
import { documentTitle } from "../core/document.ts";
import type { CompanyKey } from "../core/identifiers.ts";
import type { DocumentOverview, LibraryOverview } from "../core/overview.ts";
import { isStale } from "../core/versions.ts";
import type { Env } from "../env.ts";
import { findCompanyDocuments } from "../library/catalog.ts";
import { countDocumentsByCompany } from "../library/documents.ts";
import { LookupError } from "../library/lookup-error.ts";
import { readerUrl } from "../library/reader-links.ts";
import { publicOrigin } from "../origin.ts";

/** The page holds no data. Its script asks /api for everything, with the token that the user types, so no cookie is set. */
const PAGE = `${pageStart("en", "Folio library")}
</head>
<body>
<main>
<h1>Folio library</h1>
<noscript>This page needs JavaScript. The folio command does all that it does.</noscript>
<form id="sign-in" hidden>
<label>INGEST_TOKEN <input type="password" name="token" autocomplete="current-password" required></label>
<button>Sign in</button>
</form>
<p id="problem" role="alert"></p>
<div id="library"></div>
</main>
<script>${libraryCode}</script>
</body>
</html>
`;

export const libraryPageRoutes = new Hono<{ Bindings: Env }>()
  .get("/library", async (c) =>
    c.html(PAGE, 200, {
      "Cache-Control": "no-cache",
      "Content-Security-Policy": `${contentSecurityPolicy({ script: await hashSource(libraryCode) })}; connect-src 'self'; frame-ancestors 'none'`,
      "X-Content-Type-Options": "nosniff",
      "X-Robots-Tag": "noindex, nofollow",
    }),
  )
  .get("/api/overview", async (c) => {
    const companies = (await countDocumentsByCompany(c.env)).map(({ names, ...company }) => ({
      ...company,
      name: displayName({ ...company, names }),
    }));
    return c.json({ companies, canLoad: c.env.LOAD_QUEUE !== undefined } satisfies LibraryOverview);
  })
  .get("/api/overview/:market/:stockCode", async (c) => {
    const key = c.req.param() as CompanyKey;
    const { documents } = await findCompanyDocuments(c.env, key).catch((error) =>
      error instanceof LookupError ? { documents: [] } : Promise.reject(error),
    );
    const context = { env: c.env, origin: publicOrigin(c.req.raw, c.env) };
    const own = documents.filter(({ stockCode }) => stockCode === key.stockCode);
    return c.json(
      own.reverse().map((document): DocumentOverview => {
        const { id, market, stockCode, kind, reportType, title, isBest, publishedOn, pageCount } = document;
        const shown = { label: documentTitle(document), isStale: isStale(document), url: readerUrl(context, document) };
        return { id, market, stockCode, kind, reportType, title, isBest, publishedOn, pageCount, ...shown };
      }),
    );
  });
