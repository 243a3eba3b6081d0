// Many-row statements and their results, with the field names of the Drizzle schema and at mysql2's cost.
import { getTableColumns, getTableName } from "drizzle-orm";
import type { MySqlColumn, MySqlTable } from "drizzle-orm/mysql-core";
import { escape as escapeValue } from "mysql2/promise";

type SqlValue = string | number | null;
type Field<Table extends MySqlTable> = keyof Table["$inferSelect"] & string;

/** What a row that is there already gets. Without either, it fails the statement. */
interface OnDuplicate<Table extends MySqlTable> {
  replacing?: readonly Field<Table>[];
  adding?: readonly Field<Table>[];
}

interface ColumnValues {
  column: MySqlColumn;
  values: SqlValue[];
}

const MAX_ROWS = 500;
/** Of a statement's values, unless one row has more. As escaped bytes they are well within `max_allowed_packet`. */
const MAX_CHARACTERS = 1_000_000;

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
    // MySQL spends about as long on parsing a NULL as on any value, so columns that no row uses are left out.
    const used = Object.entries(columns)
      .filter(([field]) => some.some((row) => row[field] != null))
      .map(([field, column]) => ({ field, column, values: valuesOf(some, field, column) }));
    const names = used.map(({ field }) => nameOf(field));
    for (const part of withinPacket(used))
      statements.push(`INSERT INTO ${getTableName(table)} (${names}) ${valuesByRow(part)}${onDuplicate}`);
  }
  return statements;
}

/** Halves the rows until each part is short enough. */
function withinPacket(columns: ColumnValues[]): ColumnValues[][] {
  const count = columns[0]?.values.length ?? 0;
  let characters = 0;
  for (const { values } of columns)
    for (const value of values) if (typeof value === "string") characters += value.length;
  if (characters <= MAX_CHARACTERS || count === 1) return [columns];
  const half = (start: number, end?: number): ColumnValues[] =>
    columns.map(({ column, values }) => ({ column, values: values.slice(start, end) }));
  return [half(0, count >> 1), half(count >> 1)].flatMap(withinPacket);
}

function valuesOf(rows: Record<string, unknown>[], field: string, column: MySqlColumn): SqlValue[] {
  return rows.map((row) => {
    const value = row[field];
    if (value == null) return null;
    if (typeof value === "number" || typeof value === "boolean") return Number(value);
    return column.mapToDriverValue(value) as string;
  });
}

function valuesByRow(columns: ColumnValues[]): string {
  const literals = columns.map(({ column, values }) =>
    values.map((value) => (value === null && column.hasDefault ? "DEFAULT" : escapeValue(value))),
  );
  return `VALUES (${literals[0]?.map((_, at) => literals.map((each) => each[at])).join("),(")})`;
}

export interface Selection<Row> {
  /** The list after SELECT. */
  sql: string;
  /** Reads the row's values from `offset` on. */
  parse(values: unknown[], offset?: number): Row;
  /** An SQL condition: the stored row would be read as just this one. */
  equals(row: Row): string;
}

export function selection<Table extends MySqlTable, Chosen extends Field<Table> = Field<Table>>(
  table: Table,
  fields?: readonly Chosen[],
): Selection<Pick<Table["$inferSelect"], Chosen>> {
  const all = getTableColumns(table) as Record<string, MySqlColumn>;
  const columns = (fields ?? Object.keys(all)).map((field) => {
    const column = all[field] as MySqlColumn;
    return { field, column, name: `${getTableName(table)}.\`${column.name}\`` };
  });
  return {
    sql: columns.map(({ name }) => name).join(", "),
    equals(row) {
      const comparisons = columns.map(({ field, column, name }) => {
        const [value] = valuesOf([row], field, column);
        // A collation would overlook a change of case, or a space at the end.
        const stored = /char|text/.test(column.getSQLType()) ? `CAST(${name} AS BINARY)` : name;
        return `${stored} <=> ${escapeValue(value)}`;
      });
      return comparisons.join(" AND ");
    },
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
