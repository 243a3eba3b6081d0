import { boolean, index, int, mysqlTable, primaryKey, varchar } from "drizzle-orm/mysql-core";
import type { FileFindings, ImportRow, ImportSummary, Layout, OutcomeCounts } from "../../stock/imports";
import type { Columns } from "../../stock/imports/options";
import { exactText, idColumn, jsonText, shopIdColumn, timeColumn } from "./columns";

/** What a stock file would do to a shop. Kept here so that any server can show it and apply it. */
export const importPreviews = mysqlTable(
  "import_previews",
  {
    shopId: shopIdColumn(),
    id: exactText("id", 32).notNull(),
    name: varchar("name", { length: 255 }).notNull(),
    fileHash: exactText("file_hash", 64).notNull(),
    layout: jsonText<Layout>("layout").notNull(),
    chunks: int("chunks").notNull(),
    /** Set anew when applying begins and ends, so that its rows can be read for a day. */
    createdAtMs: timeColumn("created_at_ms").notNull(),
    /** Of the file and its options. */
    fingerprint: exactText("fingerprint", 32).notNull(),
    findings: jsonText<FileFindings>("findings").notNull(),
    /** The caller's id, if any. */
    importId: idColumn("import_id"),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.id] }), index("by_age").on(table.createdAtMs)],
);

/** As many of a preview's rows as are applied in one step. */
export const importChunks = mysqlTable(
  "import_chunks",
  {
    shopId: shopIdColumn(),
    previewId: exactText("preview_id", 32).notNull(),
    position: int("position").notNull(),
    applied: boolean("applied").notNull(),
    tally: jsonText<OutcomeCounts>("tally").notNull(),
    rows: jsonText<ImportRow[]>("planned_rows").notNull(),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.previewId, table.position] })],
);

/** A preview that has begun to be applied. It outlives the preview, so that a file sent again is not applied again. */
export const imports = mysqlTable(
  "imports",
  {
    shopId: shopIdColumn(),
    /** `id:` and the caller's id, or `file:` and the fingerprint. */
    key: exactText("import_key", 520).notNull(),
    fileHash: exactText("file_hash", 64).notNull(),
    fingerprint: exactText("fingerprint", 32).notNull(),
    previewId: exactText("preview_id", 32).notNull(),
    startedAtMs: timeColumn("started_at_ms").notNull(),
    /** Null until it is finished. */
    summary: jsonText<ImportSummary>("summary"),
    /** The first preview of the delivery note that this import mends. */
    noteId: exactText("note_id", 32),
  },
  (table) => [
    primaryKey({ columns: [table.shopId, table.key] }),
    index("by_file").on(table.shopId, table.fileHash, table.startedAtMs),
    index("by_preview").on(table.shopId, table.previewId),
    index("by_note").on(table.shopId, table.noteId),
  ],
);

/** What an import added to each SKU at each location, so that its note can be mended without adding that again. */
export const importAdditions = mysqlTable(
  "import_additions",
  {
    shopId: shopIdColumn(),
    previewId: exactText("preview_id", 32).notNull(),
    /** Fingerprints: of the SKU and the location, and of those with the units. */
    target: exactText("target", 12).notNull(),
    line: exactText("line", 12).notNull(),
    units: int("units").notNull(),
    atMs: timeColumn("at_ms").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.shopId, table.previewId, table.target] }),
    index("by_line").on(table.shopId, table.line, table.atMs),
  ],
);

/** The columns that a shop last picked for a file with these headers. */
export const importPicks = mysqlTable(
  "import_picks",
  {
    shopId: shopIdColumn(),
    headersHash: exactText("headers_hash", 64).notNull(),
    picks: jsonText<Partial<Columns>>("picks").notNull(),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.headersHash] })],
);
