-- Folio's tables. The Worker applies this file to each database on first use, one statement to a paragraph.
-- Every database has every table, but only DB holds companies, documents, figures and originals: the catalogue.

CREATE TABLE IF NOT EXISTS store_format (version INTEGER NOT NULL);

INSERT INTO store_format (version) SELECT 2 WHERE NOT EXISTS (SELECT 1 FROM store_format);

CREATE TABLE IF NOT EXISTS companies (
  id INTEGER PRIMARY KEY,
  market TEXT NOT NULL,
  stock_code TEXT NOT NULL,
  -- JSON: [{name, kind}], the latest of a kind first.
  names TEXT NOT NULL DEFAULT '[]',
  listing_date TEXT,
  -- Shared by the share classes of one issuer.
  issuer_id TEXT,
  -- The folded names, each between bars.
  search_keys TEXT NOT NULL DEFAULT '',
  -- Lets two merges of one company notice each other.
  revision INTEGER NOT NULL DEFAULT 0,
  industry TEXT,
  region TEXT,
  -- The date of the latest document that tied the code to the issuer. NULL when a company list did.
  seen_on TEXT,
  UNIQUE (market, stock_code)
);

CREATE INDEX IF NOT EXISTS companies_by_issuer ON companies (issuer_id) WHERE issuer_id IS NOT NULL;

CREATE VIRTUAL TABLE IF NOT EXISTS company_index USING fts5 (
  search_keys, content = 'companies', content_rowid = 'id', tokenize = 'trigram case_sensitive 1', columnsize = 0
);

CREATE TRIGGER IF NOT EXISTS company_added AFTER INSERT ON companies BEGIN
  INSERT INTO company_index (rowid, search_keys) VALUES (new.id, new.search_keys);
END;

CREATE TRIGGER IF NOT EXISTS company_renamed AFTER UPDATE OF search_keys ON companies
WHEN old.search_keys <> new.search_keys BEGIN
  INSERT INTO company_index (company_index, rowid, search_keys) VALUES ('delete', old.id, old.search_keys);
  INSERT INTO company_index (rowid, search_keys) VALUES (new.id, new.search_keys);
END;

-- One row a copy of a document. Only a live copy is ever served, so changing the state makes a load whole or absent.
CREATE TABLE IF NOT EXISTS documents (
  -- Never reused, because the rows of other tables and databases are keyed by it.
  copy INTEGER PRIMARY KEY AUTOINCREMENT,
  state TEXT NOT NULL CHECK (state IN ('loading', 'live', 'retired')),
  -- The id and the secret behind the document's links pass from each copy to the next.
  id TEXT NOT NULL,
  link_key TEXT NOT NULL,
  market TEXT NOT NULL,
  stock_code TEXT NOT NULL,
  kind TEXT NOT NULL,
  -- The period that it reports on. An announcement has none.
  report_type TEXT,
  -- 1 on the live document that its period's name stands for.
  is_best INTEGER NOT NULL DEFAULT 0,
  -- Among the documents of a period, the lower the better.
  edition_rank INTEGER NOT NULL,
  -- 1 when the user made it better than the documents loaded before it.
  forced INTEGER NOT NULL,
  loaded_at INTEGER NOT NULL,
  published_on TEXT,
  source_hash TEXT NOT NULL,
  -- The binding of the database that holds the pages.
  holder TEXT NOT NULL,
  page_count INTEGER NOT NULL,
  analyser_version INTEGER NOT NULL,
  glossary_version INTEGER NOT NULL,
  started_at INTEGER NOT NULL,
  -- The live copy that this one was made from, or 0 if it may only be the first. NULL replaces whatever is live.
  expected_copy INTEGER,
  -- The period's last day as the pages state it.
  period_end TEXT,
  -- JSON: the fields of the header that have no column.
  details TEXT NOT NULL,
  -- JSON: the two parts of the outline.
  statements TEXT NOT NULL,
  chapters TEXT NOT NULL,
  -- JSON: the metrics that it has rows for in figures.
  metrics TEXT NOT NULL
);

CREATE UNIQUE INDEX IF NOT EXISTS documents_by_id ON documents (id) WHERE state = 'live';

CREATE INDEX IF NOT EXISTS documents_by_company ON documents (market, stock_code, report_type) WHERE state = 'live';

CREATE UNIQUE INDEX IF NOT EXISTS best_documents ON documents (report_type, market, stock_code) WHERE is_best;

-- Holds all that a screen needs of a document, so that it never reads the wide rows.
CREATE INDEX IF NOT EXISTS screened_documents ON documents (report_type, market, stock_code, kind, analyser_version, is_best)
WHERE is_best;

CREATE INDEX IF NOT EXISTS documents_by_date ON documents (published_on) WHERE state = 'live' AND published_on IS NOT NULL;

CREATE INDEX IF NOT EXISTS unfinished_documents ON documents (state) WHERE state <> 'live';

-- One row a metric of a copy. The key serves both a look-up in known documents and a screen of a whole market.
CREATE TABLE IF NOT EXISTS figures (
  market TEXT NOT NULL,
  -- The document's own period.
  report_type TEXT NOT NULL,
  metric TEXT NOT NULL,
  copy INTEGER NOT NULL,
  -- The periods and values of `printed` alone, which is all that a screen reads: a JSON list without its brackets.
  amounts TEXT NOT NULL,
  -- JSON: a figure for each column that prints the metric, packed as library/figures.ts says.
  printed TEXT NOT NULL,
  -- JSON: why there is none for the document's own period.
  missing TEXT,
  PRIMARY KEY (market, report_type, metric, copy)
) WITHOUT ROWID;

-- Which copies use each original file in R2. A file is deleted with the last of them.
CREATE TABLE IF NOT EXISTS originals (hash TEXT NOT NULL, copy INTEGER NOT NULL, PRIMARY KEY (hash, copy)) WITHOUT ROWID;

-- id is the copy * 8192 + the page number, so a document's pages are one range of rowids.
CREATE TABLE IF NOT EXISTS pages (
  id INTEGER PRIMARY KEY,
  text TEXT NOT NULL,
  -- The column header of a table that runs onto this page from an earlier one.
  carried TEXT NOT NULL,
  -- JSON: cell boundaries and XBRL facts, kept for the reader and for reanalysis.
  detail TEXT NOT NULL,
  -- JSON: the tables that start on this page.
  tables TEXT NOT NULL DEFAULT '[]',
  -- The first page of a table that runs onto this one.
  table_start INTEGER
);

-- Searched across companies. The columns hold terms that are already folded, so the tokenizer only splits at spaces.
CREATE VIRTUAL TABLE IF NOT EXISTS page_index USING fts5 (
  body, labels, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '._'"
);

-- Searched within a company. id is the copy * 8192 + a bucket; terms is JSON, from a term to its positions.
CREATE TABLE IF NOT EXISTS report_index (id INTEGER PRIMARY KEY, terms TEXT NOT NULL);

-- Loading that the server does itself. A company, a market's lists or an uploaded file has at most one row.
CREATE TABLE IF NOT EXISTS jobs (
  name TEXT PRIMARY KEY,
  status TEXT NOT NULL CHECK (status IN ('loading', 'done', 'failed')),
  run INTEGER NOT NULL,
  -- JSON: what was asked for, and how far it has got.
  request TEXT NOT NULL,
  progress TEXT NOT NULL,
  -- When a caller last started it, for the daily limit. The watchlist and the operator are not counted.
  requested_at INTEGER,
  updated_at INTEGER NOT NULL
);

CREATE INDEX IF NOT EXISTS jobs_by_request_time ON jobs (requested_at) WHERE requested_at IS NOT NULL;

CREATE INDEX IF NOT EXISTS jobs_by_status ON jobs (status, updated_at);

-- When each source may next be sent a request, in milliseconds since 1970. All jobs share it.
CREATE TABLE IF NOT EXISTS source_turns (service TEXT PRIMARY KEY, next_at INTEGER NOT NULL);
