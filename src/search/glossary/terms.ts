import { DISCLOSURE_TERMS } from "./terms-disclosure.ts";
import { FINANCE_TERMS } from "./terms-finance.ts";
import { GENERAL_TERMS } from "./terms-general.ts";
import { GOVERNANCE_TERMS } from "./terms-governance.ts";
import { INCOME_TERMS } from "./terms-income.ts";
import { INDUSTRIES_TERMS } from "./terms-industries.ts";
import { POSITION_TERMS } from "./terms-position.ts";
import { RATIOS_TERMS } from "./terms-ratios.ts";

/**
 * One concept a string, its equivalent wordings separated by " | ". Search folds case, English inflection and
 * Traditional characters, so Traditional entries are only those where Hong Kong uses other words.
 */
export const TERMS: string[] = [
  ...INCOME_TERMS,
  ...POSITION_TERMS,
  ...RATIOS_TERMS,
  ...DISCLOSURE_TERMS,
  ...GOVERNANCE_TERMS,
  ...FINANCE_TERMS,
  ...INDUSTRIES_TERMS,
  ...GENERAL_TERMS,
];
