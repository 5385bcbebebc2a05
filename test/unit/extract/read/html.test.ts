import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { readPages } from "../../../../scripts/ingest/readers/read-paths.ts";
import { pageSchema } from "../../../../src/core/page.ts";
import { readHtml } from "../../../../src/extract/read/html/read-html.ts";
import { FactCollector } from "../../../../src/extract/read/html/xbrl-facts.ts";
import { MAX_HTML_DEPTH } from "../../../../src/extract/read/limits.ts";
import { scratchFiles } from "../../../support/pdf.ts";

const save = scratchFiles();
const file = (body: string, name = "filing.htm") =>
  save(name, `<html><head><title>x</title></head><body>${body}</body></html>`);
const read = (body: string) => readPages(file(body));
const texts = async (body: string) => (await read(body)).map((page) => page.text);
const cells = (...contents: string[]) => `<tr>${contents.map((content) => `<td>${content}</td>`).join("")}</tr>`;
const BREAK = '<hr style="page-break-after:always"/>';

describe("pages", () => {
  it.each([
    BREAK,
    '<DIV STYLE="PAGE-BREAK-AFTER : always"></DIV>',
    '<p style="page-break-before: always"></p><hr>',
    '<div class="BRPFPageBreak" style="page-break-after:always"><hr></div>',
    '<div class="page-break"></div><div style="break-before:page"></div>',
  ])("break once at %s", async (mark) => {
    expect(await texts(`<p>One</p>${mark}<p>Two</p>${mark}`)).toEqual(["One", "Two"]);
  });

  it("do not break at page-break-after: avoid", async () => {
    expect(await texts('<p style="page-break-after: avoid">One</p><p>Two</p>')).toEqual(["One\nTwo"]);
  });

  it("keep their numbers when blank or only a picture", async () => {
    expect(await texts(`<img src="cover.jpg">${BREAK}One${BREAK}${BREAK}Two`)).toEqual(["", "One", "", "Two"]);
  });

  it("are the paper-sized sheets of a filing that places its cells", async () => {
    const cell = (text: string, left: number) => `<div style="position:absolute;top:90px;left:${left}px">${text}</div>`;
    const sheet = `<div style="position:relative;width:612pt;height:792pt">${cell("Sales", 20)}${cell("$", 300)}${cell("1,200", 340)}</div>`;
    expect(await texts(sheet + sheet)).toEqual(["Sales\t$1,200", "Sales\t$1,200"]);
  });

  it("go by size where there are no marks, keeping a table with its heading", async () => {
    const prose = `<p>${"The harbour was busy. ".repeat(30)}</p>`.repeat(6);
    const pages = await texts(
      `${prose}<p>Balance Sheet</p><table>${cells("Cash", "1,200").repeat(60)}</table>${prose}${prose}`,
    );
    expect(pages.length).toBeGreaterThan(2);
    expect(pages.find((page) => page.includes("Balance Sheet"))?.match(/Cash\t1,200/g)).toHaveLength(60);
  });
});

describe("tables", () => {
  it("give a row a line, with signs joined to their numbers", async () => {
    const row = cells("<p>Net</p><p>loss</p>", "$", "(1,234", ")", "&#160;", "$", "&#8212;", "12.5", "%");
    expect(await texts(`<table>${row}</table>`)).toEqual(["Net loss\t$(1,234)\t$—\t12.5%"]);
  });

  it("put each figure under the heading that spans it", async () => {
    const [{ layout }] = await read(`<table>
      <tr><td rowspan="2">Item</td><td colspan="2">Quarter</td><td colspan="2">Year</td></tr>
      ${cells("2025", "2024", "2025", "2024")}${cells("Sales", "", "", "", "9")}</table>`);
    expect(layout[1].slice(-2)).toEqual(layout[2].slice(-2));
    expect([layout[1][6], layout[1][9]]).toEqual(layout[0].slice(-2));
  });

  it("keep their rows inside a table that only arranges the page", async () => {
    const inner = `<table>${cells("Cash", "1")}${cells("Debt", "2")}</table>`;
    expect(await texts(`<table>${cells(`<p>Summary</p>${inner}`)}</table>`)).toEqual(["Summary\nCash\t1\nDebt\t2"]);
  });

  it.each([
    [["Sales<sup>1</sup>", "(812)<sup>(2)</sup>"], "Sales¹\t(812) ⁽²⁾"],
    [["Sales <sup>(1)</sup>", "812", "<sup>(2)</sup>", "700"], "Sales (1)\t812 ⁽²⁾\t700"],
    [["Sales", '812<span style="position:relative;top:-3pt;font-size:6pt">1</span>'], "Sales\t812 ¹"],
    [["Sales", "<sup>1</sup>812"], "Sales\t¹ 812"],
    [["Sales", '<span style="position:relative;top:-2pt;font-size:10pt">12</span>'], "Sales\t12"],
  ])("tell footnote marks from figures in %j", async (row, text) => {
    expect(await texts(`<table>${cells(...row)}</table>`)).toEqual([text]);
  });

  it("keep a raised footnote number out of the figure", async () => {
    expect(await texts(`<table>${cells("Sales", "1,200<sup>3</sup>")}</table>`)).toEqual(["Sales\t1,200 ³"]);
  });

  it("are read from preformatted text too", async () => {
    expect(await texts("<pre>Sales    1,200    1,100\nCosts      700      650</pre>")).toEqual([
      "Sales\t1,200\t1,100\nCosts\t700\t650",
    ]);
  });
});

describe("inline XBRL", () => {
  const HEADER = `<div style="display:none"><ix:header>
    <ix:hidden><ix:nonNumeric name="dei:DocumentFiscalYearFocus" contextRef="year">2024</ix:nonNumeric></ix:hidden>
    <ix:resources>
      <xbrli:context id="year"><xbrli:entity><xbrli:identifier>0000000001</xbrli:identifier></xbrli:entity>
        <xbrli:period><xbrli:startDate>2024-01-01</xbrli:startDate><xbrli:endDate>2024-12-31</xbrli:endDate></xbrli:period></xbrli:context>
      <xbrli:context id="port"><xbrli:entity><xbrli:identifier>0000000001</xbrli:identifier><xbrli:segment>
        <xbrldi:explicitMember dimension="x:SegmentAxis">x:PortMember</xbrldi:explicitMember>
        <xbrldi:typedMember dimension="x:BerthAxis"><x:number>7</x:number></xbrldi:typedMember>
        </xbrli:segment></xbrli:entity><xbrli:period><xbrli:instant>2024-12-31</xbrli:instant></xbrli:period></xbrli:context>
      <xbrli:unit id="usd"><xbrli:measure>iso4217:USD</xbrli:measure></xbrli:unit>
      <xbrli:unit id="eps"><xbrli:divide><xbrli:unitNumerator><xbrli:measure>iso4217:USD</xbrli:measure></xbrli:unitNumerator>
        <xbrli:unitDenominator><xbrli:measure>xbrli:shares</xbrli:measure></xbrli:unitDenominator></xbrli:divide></xbrli:unit>
    </ix:resources></ix:header></div>`;
  const YEAR = { start: "2024-01-01", end: "2024-12-31" };
  const tag = (text: string, attributes = "") =>
    `<ix:nonFraction ${attributes} name="us-gaap:Revenues" contextRef="year" unitRef="usd">${text}</ix:nonFraction>`;
  const printed = async (body: string) => (await read(HEADER + body))[0].facts?.slice(1);

  it("leaves the header out of the text, and keeps facts with their page and line", async () => {
    const pages = await read(`${HEADER}<p>Cover</p>${BREAK}<p>Income</p><table>${cells("Sales", tag("12"))}</table>`);
    expect(pages.map(({ text, facts }) => ({ text, facts }))).toEqual([
      { text: "Cover", facts: [{ name: "dei:DocumentFiscalYearFocus", value: "2024", ...YEAR }] },
      { text: "Income\nSales\t12", facts: [{ name: "us-gaap:Revenues", value: 12, unit: "USD", ...YEAR, line: 1 }] },
    ]);
  });

  it.each([
    ["1,234.5", 'format="ixt:num-dot-decimal" scale="6" sign="-"', -1_234_500_000],
    ["1.1", 'scale="9"', 1_100_000_000],
    ["8.2", 'scale="-2"', 0.082],
    ["1.234,5", 'format="ixt:numcommadecimal"', 1234.5],
    ["—", 'format="ixt:fixed-zero" sign="-"', 0],
    ["no", 'format="ixt-sec:numwordsen"', 0],
    ["1,234", 'format="ixt:unheard-of"', undefined],
    ["1,234", "", undefined],
    ["-", 'xsi:nil="true"', undefined],
  ])("reads %s with %s as %s", async (text, attributes, value) => {
    expect((await printed(tag(text, attributes)))?.[0]?.value).toBe(value);
  });

  it("reads dimensions, divided units and nested facts", async () => {
    expect(await printed(tag(tag("5", 'contextRef="port" unitRef="eps"')))).toMatchObject([
      { value: 5, unit: "USD", ...YEAR },
      { value: 5, unit: "USD/shares", end: "2024-12-31", dimensions: ["x:SegmentAxis=x:PortMember", "x:BerthAxis=7"] },
    ]);
    const day = '<ix:nonNumeric name="dei:CurrentFiscalYearEndDate">December&#160;31</ix:nonNumeric>';
    expect(
      await printed(`<ix:nonNumeric\nname="dei:DocumentPeriodEndDate">${day}, 2024</ix:nonNumeric>`),
    ).toMatchObject([{ value: "December 31, 2024" }, { value: "December 31" }]);
  });

  it.each([
    ["form", HEADER, ""],
    ["exhibit", "", HEADER],
  ])("joins a 10-K and its exhibit 13, with the contexts in the %s", async (_, inForm, inExhibit) => {
    const pages = await readPages([
      file(`${inForm}<p>Form ${tag("1")}</p>`),
      file(`${inExhibit}<p>Sales ${tag("2")}</p>`, "ex13.htm"),
    ]);
    expect(pages.map((page) => page.text)).toEqual(["Form 1", "Sales 2"]);
    expect(pages[0].facts).toContainEqual(expect.objectContaining({ name: "dei:DocumentFiscalYearFocus" }));
    expect(pages[1].facts).toMatchObject([{ value: 2, ...YEAR }]);
  });
});

it("refuses an error page, a page with no text, endless nesting and a bad part, by name", async () => {
  await expect(read("<h1>Your Request Originates from an Undeclared Automated Tool</h1>")).rejects.toThrow(
    "error page",
  );
  await expect(read("<h1>404 Not Found</h1><hr>server")).rejects.toThrow("error page");
  await expect(read("<script>load()</script>")).rejects.toThrow("holds no text");
  await expect(read("<b>".repeat(MAX_HTML_DEPTH))).rejects.toThrow("elements deep");
  await expect(readPages([file("Form"), save("ex13.htm", "")])).rejects.toThrow("In ex13.htm: The file is empty");
});

it("keeps every word of any tangle of tags, in well-formed pages", () => {
  const names = ["table", "tr", "td", "p", "div", "font", "pre", "br", "sup"];
  const markup = fc.constantFrom(
    ...names.flatMap((name) => [`<${name}>`, `</${name}>`]),
    '<td colspan="3" rowspan="2">',
    BREAK,
    "word",
  );
  fc.assert(
    fc.property(fc.array(markup, { maxLength: 60, size: "max" }), (parts) => {
      const pages = readHtml([parts.join(" ")], new FactCollector()).map((page) => pageSchema.parse(page));
      expect(pages.flatMap((page) => page.text.match(/word/g) ?? [])).toEqual(parts.filter((part) => part === "word"));
      for (const { text, layout } of pages.filter((page) => page.text)) {
        expect(layout.map((entry) => entry.length / 2 - 1)).toEqual(
          text.split("\n").map((line) => line.split("\t").length),
        );
      }
    }),
    { seed: 7, numRuns: 1000 },
  );
});

it("reads the same pages and facts wherever the text is cut into parts", () => {
  const html = `<ix:header><ix:resources><xbrli:context id="year"><xbrli:instant>2024-12-31</xbrli:instant></xbrli:context>
    </ix:resources></ix:header><p>Kites &amp; string<sup>(1)</sup></p>${BREAK}<table>${cells(
      "Cash&#160;held",
      '<ix:nonFraction name="us-gaap:Cash" contextRef="year" scale="3">1250</ix:nonFraction>',
    )}</table>`;
  const readParts = (parts: string[]) => {
    const facts = new FactCollector();
    const pages = readHtml(parts, facts);
    facts.attach(pages[0]);
    return pages;
  };
  const whole = readParts([html]);
  expect(whole[1]).toMatchObject({ text: "Cash held\t1250", facts: [{ value: 1_250_000, end: "2024-12-31" }] });
  expect(readParts([...html])).toEqual(whole);
});

it.each(["utf-8", "gb18030", "utf-16le"])("keeps every character of a long filing in %s", async (encoding) => {
  const line = `a${"示例风筝的营业收入增长了。".repeat(20)}`;
  const html = `\ufeff<html><body>${`<p>${line}</p>`.repeat(900)}</body></html>`;
  const pages = await readPages(save(`${encoding}.htm`, iconv.encode(html, encoding)));
  expect(pages.flatMap(({ text }) => text.split("\n"))).toEqual(Array(900).fill(line));
});
