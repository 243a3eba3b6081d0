// Rows that the backups in test/format-1 and test/format-2 happen not to have.
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, inject, it } from "vitest";
import {
  createThrowawayDatabase,
  MARIADB_AT_HAND,
  ONLY_MARIADB,
  startThrowawayMysql,
  type ThrowawayStore,
} from "../../../test/throwaway-stores";
import { migrateDatabase } from "../../db/driver/migrate";
import { NO_FINDINGS } from "../../files/plan/findings";
import { COLUMN_ROLES } from "../../stock/imports/options";
import { fingerprintOf } from "../../util/ids";
import { withOwnConnection } from "../database";
import { MIGRATIONS_FOLDER, PACKAGE_ROOT } from "../paths";
import { loadBackup } from "./load";

const columns = { sku: [0], quantity: [1], current: [], product: [], variant: [], location: [] };
const layout = { sheets: [], sheet: null, headers: ['"columns":{', "杯\ud83d"], columns };
const FINDINGS_OF_0_2 = {
  mode: "add",
  headerRow: 1,
  ignoredColumns: ['"findings":{', "杯\ud83d"],
  ignoredSheets: [],
  isRecalled: false,
  picks: {},
  isMostlyNew: false,
  restored: 2,
  unitsTakenOff: 0,
  repeatedRows: 0,
  codelessRows: 0,
  ambiguousCount: null,
  placedBy: { location: "main" },
  locations: [],
  unplacedRows: 0,
  unitsLeftAtMain: 0,
  editedSkus: 0,
  skusWithCellsLeftOut: 0,
};

describe.each(MARIADB_AT_HAND ? ["MySQL", "MariaDB"] : ["MySQL"])("migrating on %s", (kind) => {
  let own: ThrowawayStore | undefined;
  beforeAll(async () => {
    if (kind === "MariaDB") own = await startThrowawayMysql(ONLY_MARIADB);
  }, 400_000);
  afterAll(() => own?.close());

  async function migrateWith(format: number, rows: [table: string, row: object][]) {
    const url = await createThrowawayDatabase(own?.url ?? inject("databaseUrl"));
    await loadBackup({ home: url }, join(PACKAGE_ROOT, "test", `format-${format}`, "stockade.backup"));
    const query = (sql, values?) =>
      withOwnConnection(url, async (connection) => (await connection.query(sql, values))[0]);
    for (const row of rows) await query("INSERT INTO ?? SET ?", row);
    await migrateDatabase(url, MIGRATIONS_FOLDER);
    return query;
  }
  const file = { shop_id: 1, file_hash: "hash" };
  const preview = { ...file, id: "p", name: "a.csv", layout: JSON.stringify(layout), chunks: 0, created_at_ms: 1 };

  it("gives a preview of 0.1.0 every role and finding", async () => {
    const query = await migrateWith(1, [["import_previews", preview]]);
    const [found] = await query("SELECT * FROM import_previews");
    const roles = Object.fromEntries(COLUMN_ROLES.map((role) => [role, []]));
    expect(JSON.parse(found.layout)).toEqual({ ...layout, columns: { ...roles, ...columns } });
    expect([`${found.fingerprint}`, JSON.parse(found.findings)]).toEqual(["p", NO_FINDINGS]);
  });

  it("gives previews and imports of 0.2.0 every finding, and keeps their own", async () => {
    const summary = { name: '"findings":{', layout, findings: FINDINGS_OF_0_2 };
    const record = { ...file, fingerprint: "f", preview_id: "p", started_at_ms: 1 };
    const query = await migrateWith(2, [
      ["import_previews", { ...preview, fingerprint: "f", findings: JSON.stringify(FINDINGS_OF_0_2) }],
      ["imports", { ...record, import_key: "id:done", summary: JSON.stringify(summary) }],
      ["imports", { ...record, import_key: "id:unfinished" }],
    ]);
    const findings = { ...NO_FINDINGS, ...FINDINGS_OF_0_2 };
    expect(JSON.parse((await query("SELECT findings FROM import_previews"))[0].findings)).toEqual(findings);
    const withParts = { ...layout, columns: { ...columns, parts: [] } };
    const summaries = await query("SELECT summary FROM imports ORDER BY import_key");
    expect(summaries.map((row) => JSON.parse(row.summary))).toEqual([
      { ...summary, layout: withParts, findings },
      null,
    ]);
  });

  it("finds the maker of a webhook whatever their name, unless two keys bear it", async () => {
    const names = ['a"b\\c/d', "杯😀é\u2028", "Twin", "Twin", "twin", ...Array.from({ length: 20 }, (_, n) => `K${n}`)];
    const url = "https://example.com/a\\b?c=%22";
    const rows = names.flatMap((name, n): [string, object][] => {
      const types = n % 2 ? ["order.paid", "order.expired"] : null;
      const common = { shop_id: 1, id: 100 + n, created_at_ms: 1 };
      const hook = { url, types: types && JSON.stringify(types), secret: "s", last_cursor: 0, attempts: "[]" };
      const fingerprint = fingerprintOf([`key:${name}`, url, types]);
      return [
        ["api_keys", { ...common, name, access: "write", digest: `${n}`, ending: "" }],
        ["webhooks", { ...common, ...hook, webhook_key: `${100 + n}`, fingerprint }],
      ];
    });
    const query = await migrateWith(2, rows);
    const found = await query("SELECT holder, holder_actor FROM webhooks WHERE created_at_ms = 1 ORDER BY id");
    expect(found.map((row) => row.holder && `${row.holder} ${row.holder_actor}`)).toEqual(
      names.map((name, n) => (name === "Twin" ? null : `key:${100 + n} key:${name}`)),
    );
    const released = await query("SELECT holder_actor, access_lost FROM webhooks WHERE created_at_ms > 1 ORDER BY id");
    expect(released.map((row) => `${row.holder_actor} ${row.access_lost}`)).toEqual([
      "key:First key null",
      "user:ann@example.com null",
      "key:Old script key_revoked",
      "null null",
    ]);
  });
});
