-- Folio's tables. The Worker applies this file to each database on first use, one statement to a paragraph.
-- Every database has every table, but only DB's companies and reports are filled: they are the catalogue.

CREATE TABLE IF NOT EXISTS store_format (version INTEGER NOT NULL);

INSERT INTO store_format (version) SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM store_format);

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

-- One row a copy of a report. Only a live copy is ever served, so changing the state makes a load whole or absent.
CREATE TABLE IF NOT EXISTS reports (
  -- Never reused, because the rows of other databases are keyed by it.
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  market TEXT NOT NULL,
  stock_code TEXT NOT NULL,
  report_type TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('loading', 'live', 'retired')),
  -- The binding of the database that holds the pages.
  holder TEXT NOT NULL,
  page_count INTEGER NOT NULL,
  started_at INTEGER NOT NULL,
  -- 1 when the copy may replace a full report although it is not one.
  forced INTEGER NOT NULL,
  -- JSON: edition, source and dates.
  header TEXT NOT NULL,
  -- JSON: outline and figures.
  analysis TEXT NOT NULL
);

CREATE UNIQUE INDEX IF NOT EXISTS live_reports ON reports (market, stock_code, report_type) WHERE state = 'live';

CREATE INDEX IF NOT EXISTS live_reports_by_type ON reports (report_type, market, stock_code, holder, page_count)
WHERE state = 'live';

CREATE INDEX IF NOT EXISTS unfinished_reports ON reports (state) WHERE state <> 'live';

-- id is the report's id * 8192 + the page number, so a report's pages are one range of rowids.
CREATE TABLE IF NOT EXISTS pages (
  id INTEGER PRIMARY KEY,
  text TEXT NOT NULL,
  -- The column header of a table that runs onto this page from an earlier one.
  carried TEXT NOT NULL,
  -- JSON: cell boundaries and XBRL facts, kept for re-analysis.
  detail TEXT NOT NULL
);

-- Searched across companies. The columns hold terms that are already folded, so the tokenizer only splits at spaces.
CREATE VIRTUAL TABLE IF NOT EXISTS page_index USING fts5 (
  body, labels, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '._'"
);

-- Searched within a company. id is the report's id * 8192 + a bucket; terms is JSON, from a term to its positions.
CREATE TABLE IF NOT EXISTS report_index (id INTEGER PRIMARY KEY, terms TEXT NOT NULL);
