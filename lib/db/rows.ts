// Many-row statements and their results, with the field names of the Drizzle schema and at mysql2's cost.
import { getTableColumns, getTableName } from "drizzle-orm";
import type { MySqlColumn, MySqlTable } from "drizzle-orm/mysql-core";
import { escape as escapeValue } from "mysql2/promise";

type Field<Table extends MySqlTable> = keyof Table["$inferSelect"] & string;

/** What a row that is there already gets. Without either, it fails the statement. */
interface OnDuplicate<Table extends MySqlTable> {
  replacing?: readonly Field<Table>[];
  adding?: readonly Field<Table>[];
}

/** Keeps a statement to a few megabytes, however long the texts that each ledger row repeats. */
const MAX_ROWS = 500;

/** As many statements as the rows need, which may be none. */
export function insertRows<Table extends MySqlTable>(
  table: Table,
  rows: Table["$inferInsert"][],
  { replacing = [], adding = [] }: OnDuplicate<Table> = {},
): string[] {
  if (rows.length === 0) return [];
  const columns = getTableColumns(table) as Record<string, MySqlColumn>;
  const nameOf = (field: string): string => `\`${columns[field]?.name}\``;
  const assignments = [
    ...replacing.map(nameOf).map((name) => `${name} = VALUES(${name})`),
    ...adding.map(nameOf).map((name) => `${name} = ${name} + VALUES(${name})`),
  ];
  const onDuplicate = assignments.length > 0 ? ` ON DUPLICATE KEY UPDATE ${assignments.join(", ")}` : "";

  const statements: string[] = [];
  for (let first = 0; first < rows.length; first += MAX_ROWS) {
    const some = rows.slice(first, first + MAX_ROWS) as Record<string, unknown>[];
    const names: string[] = [];
    const texts: string[] = [];
    for (const [field, column] of Object.entries(columns)) {
      // MySQL spends about as long on parsing a NULL as on any value, so columns that no row uses are left out.
      if (!some.some((row) => row[field] != null)) continue;
      appendColumn(texts, some, field, column);
      names.push(nameOf(field));
    }
    statements.push(`INSERT INTO ${getTableName(table)} (${names}) VALUES (${texts.join("),(")})${onDuplicate}`);
  }
  return statements;
}

/** A column at a time, since neighbouring rows often have the same value, which is then escaped once. */
function appendColumn(texts: string[], rows: Record<string, unknown>[], field: string, column: MySqlColumn): void {
  const separator = texts.length > 0 ? "," : "";
  let [previous, literal]: [unknown, string] = [texts, ""];
  for (let index = 0; index < rows.length; index += 1) {
    const value = rows[index]?.[field];
    if (value !== previous) literal = separator + literalOf(column, value);
    previous = value;
    texts[index] = (texts[index] ?? "") + literal;
  }
}

function literalOf(column: MySqlColumn, value: unknown): string | number {
  if (typeof value === "number") return value;
  if (value == null) return column.hasDefault ? "DEFAULT" : "NULL";
  return escapeValue(column.mapToDriverValue(value) as string);
}

export interface Selection<Row> {
  /** The list after SELECT. */
  sql: string;
  /** Reads the row's values from `offset` on. */
  parse(values: unknown[], offset?: number): Row;
}

export function selection<Table extends MySqlTable, Chosen extends Field<Table> = Field<Table>>(
  table: Table,
  fields?: readonly Chosen[],
): Selection<Pick<Table["$inferSelect"], Chosen>> {
  const all = getTableColumns(table) as Record<string, MySqlColumn>;
  const columns = (fields ?? Object.keys(all)).map((field) => ({ field, column: all[field] as MySqlColumn }));
  return {
    sql: columns.map(({ column }) => `${getTableName(table)}.\`${column.name}\``).join(", "),
    parse(values, offset = 0) {
      const row: Record<string, unknown> = {};
      let index = offset;
      for (const { field, column } of columns) {
        const value = values[index++];
        row[field] = value === null ? null : column.mapFromDriverValue(value);
      }
      return row as Pick<Table["$inferSelect"], Chosen>;
    },
  };
}
