import type { Citation } from "../../core/citation.ts";
import type { Table } from "../../core/table.ts";

/** What a join needs to know of a document. */
export interface TableSource {
  id: string;
  /** `2024a4` for the best document of a period, and otherwise the id. */
  name: string;
  reportType?: string;
  periodEnd?: string;
}

export interface SourcedTable {
  table: Table;
  source: TableSource;
}

/** A printed number, with what it needs to stand outside its table. */
export interface TableValue {
  value: number;
  unit?: string;
  /** The power of ten that it was printed in. */
  exponent: number;
  /** Its row's label in its own report. */
  label: string;
  citation: Citation;
}

export interface ResultColumn {
  /** As printed. */
  head: string;
  /** What the head says besides the period: "金额" of "2024年 金额". Empty when the period has only one column. */
  measure: string;
  periodEnd?: string;
  months?: number;
  /** The report that the whole column comes from. */
  source: TableSource;
  page: number;
}

export interface ResultRow {
  label: string;
  section?: string;
  /** Its other labels in earlier reports. */
  formerLabels: string[];
  /** The rows that add up to it. */
  parts: ResultRow[];
  /** A row above already includes it. */
  isOfWhich: boolean;
  /** One a column. */
  values: (TableValue | null)[];
  /** By column index: the cells that a later report changed. A null is a dash or a blank. */
  restatements: Map<number, CellRestatement>;
}

export interface CellRestatement {
  first: Printing;
  last: Printing;
}

export interface Printing {
  value: TableValue | null;
  source: TableSource;
  page: number;
  /** False when the report's table has no such row, as when a row was split out of another later. */
  hasRow: boolean;
}

/** One table as printed, or several joined. */
export interface ResultTable {
  /** Oldest first. The last gives the title. */
  printed: SourcedTable[];
  columns: ResultColumn[];
  rows: ResultRow[];
}
