import { expect, it } from "vitest";
import { libraryClient, loadReport } from "../../support/library.ts";

it("gives back a report as it was loaded", async () => {
  const report = await loadReport("US ZZAC 2024a4", ["Revenue\t1,577\t1,400", "", "营业收入"], { name: "Acme Anvils" });
  expect(await libraryClient().getReport(report.header)).toEqual(report);
  await loadReport("US ZZAC 2024a4", ["one"]);
  expect(await libraryClient().listReports()).toMatchObject([{ stockCode: "ZZAC", pageCount: 1, database: "DB" }]);
});
