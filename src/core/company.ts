import { z } from "zod";
import { MARKETS, parseStockCode } from "./identifiers.ts";

/**
 * In order of preference for display: `given` by the user, an exchange's `short` name, the `legal` name.
 * A `former` name, an `alias` such as an abbreviation, and pinyin `initials` are only searched.
 */
export const NAME_KINDS = ["given", "short", "legal", "former", "alias", "initials"] as const;

const companyNameSchema = z.object({ name: z.string().trim().min(1).max(300), kind: z.enum(NAME_KINDS) });
export type CompanyName = z.infer<typeof companyNameSchema>;

/** What one list or report knows of a company. Records of one company merge, and what is absent erases nothing. */
export const companySchema = z
  .object({
    market: z.enum(MARKETS),
    stockCode: z.string(),
    names: z.array(companyNameSchema).max(100),
    listingDate: z.iso.date().optional(),
    /** The same for share classes of one issuer, which share its reports: `cik:1652044`, `org:gssz0000002`. */
    issuerId: z.string().max(100).optional(),
    /**
     * The date of the latest document that tied the code to `issuerId`. Absent when a list did, which outranks any
     * document.
     */
    seenOn: z.iso.date().optional(),
    /** In the words of the list that gave it: `银行`, `Electronic Computers`. */
    industry: z.string().max(300).optional(),
    /** The province, state or country of its head office: `广东`, `CA`. */
    region: z.string().max(300).optional(),
  })
  .refine(({ market, stockCode }) => parseStockCode(stockCode, market) === stockCode, "not a code of that market");
export type Company = z.infer<typeof companySchema>;
