// Each document records the versions that made it. Raising one marks the stored documents as stale, so that
// `folio reanalyse` makes them again.

/** Raise it when a change gives other outlines, tables or figures for the same pages. */
export const ANALYSER_VERSION = 4;

/** Raise it when a change to the glossary or to indexing gives other index terms for the same pages. */
export const GLOSSARY_VERSION = 2;

export interface Versions {
  analyserVersion: number;
  glossaryVersion: number;
}

/** Its tables and figures are those of an earlier release. */
export const hasStaleAnalysis = ({ analyserVersion }: Versions): boolean => analyserVersion < ANALYSER_VERSION;

export const isStale = (versions: Versions): boolean =>
  hasStaleAnalysis(versions) || versions.glossaryVersion < GLOSSARY_VERSION;
