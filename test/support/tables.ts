/**
 * A table from lines of "section > label | 1 | -". A head that starts with a year is that calendar year's flow, and one
 * that ends in % has that unit. A label may end in "[unit]", or in "=" for the total of the rows since the last total.
 */
export function makeTable(title, heads, lines, { page = 1, unit = "USD", exponent = 0, ...more } = {}) {
  const columns = heads.map((head) => ({
    head,
    ...(/^\d{4}/.test(head) && { periodEnd: `${head.slice(0, 4)}-12-31`, months: 12 }),
    ...(head.endsWith("%") && { unit: "%" }),
  }));
  let firstPart = 0;
  const rows = lines.map((line, row) => {
    const [name, ...numbers] = line.split("|").map((part) => part.trim());
    const [, section, label, ownUnit, isTotal] = /^(?:(.*) >)? ?(.*?)(?: \[(.*)\])? ?(=)?$/.exec(name);
    const cells = numbers.map((number, at) => {
      const value = Number(number) * 10 ** (columns[at].unit || ownUnit ? 0 : exponent);
      return number === "-" ? null : { value, page, row, column: 20 + 10 * at, length: number.length };
    });
    const parts = isTotal && Array.from({ length: row - firstPart }, (_, at) => firstPart + at);
    if (isTotal) firstPart = row + 1;
    return { label, section, unit: ownUnit ?? unit, exponent: ownUnit ? undefined : exponent, parts, page, row, cells };
  });
  return { title, page, lastPage: page, headRows: [], columns, rows, ...more };
}

/** The text of a page that prints these tables. */
export function pageText(tables) {
  const lineOf = ({ section = "", label, cells }) =>
    [`${section} ${label}`, ...cells.map((cell) => cell?.value)].join("\t");
  return tables.flatMap(({ title, rows }) => [title, ...rows.map(lineOf)]).join("\n") || "No table is on this page.";
}
