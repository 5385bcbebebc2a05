import type { LabelledLine } from "../tables/labels.ts";
import type { IncomeRole } from "./income-vocabulary.ts";

const RESULTS: IncomeRole[] = ["operating", "beforeTax", "withMinorities", "net", "owners"];
const LOSS = /loss|亏损/;
const PROFIT = /profit|income(?!tax)|earnings|溢利|利润|盈利|收益/;
/** Says that a positive amount is a loss, though issuers also write it so by mistake. */
const INVERTED = /loss(?:es)? ?\/? ?\((?:income|profit|earnings)\)/i;

/** Some issuers print "Net loss" without brackets. Such a row gets its sign, and one whose sign is in doubt loses its role. */
export function signLosses(line: LabelledLine<IncomeRole>): LabelledLine<IncomeRole> {
  if (!line.amounts || !line.role || !RESULTS.includes(line.role)) return line;
  if (INVERTED.test(line.label)) return { ...line, role: undefined };
  const { own, comparative } = line.amounts;
  const unsigned = own?.decimal && ![own, comparative].some((amount) => amount?.decimal?.startsWith("-"));
  if (!unsigned || !LOSS.test(line.key) || PROFIT.test(line.key) || /号填列/.test(line.label)) return line;
  const [signedOwn, signedComparative] = [own, comparative].map((amount) =>
    amount?.decimal ? { ...amount, decimal: `-${amount.decimal}` } : amount,
  );
  return { ...line, amounts: { own: signedOwn, comparative: signedComparative } };
}
