import type { CompanyKey } from "./identifiers.ts";

/** The fictional companies that `npm start` loads. No exchange gives out their codes. */
export const SAMPLE_COMPANIES = [
  { name: "Example Robotics", market: "US", stockCode: "SAMPLE" },
  { name: "Example Tea (示例茶业)", market: "CN-A", stockCode: "999001" },
  { name: "Example Ferries (示例渡輪)", market: "HK", stockCode: "99001" },
] as const satisfies (CompanyKey & { name: string })[];
