import type { Client } from "@modelcontextprotocol/client";
import type { LibraryClient } from "../../library/client.ts";
import type { CorpusParts } from "../shared/corpus.ts";
import type { Split } from "./held-out.ts";

export interface EvalServer {
  client: Client;
  library: LibraryClient;
}

export interface EvalOptions {
  corpus: string;
  /** The companies to score. */
  split: Split;
  /** List each miss. */
  verbose: boolean;
  /**
   * A server with the corpus loaded, started on first use. Each choice of parts has a server of its own, so that what
   * one evaluation loads does not change another's score.
   */
  server(parts?: CorpusParts): Promise<EvalServer>;
}
