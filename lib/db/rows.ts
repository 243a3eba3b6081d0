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
/** For fewer, MySQL's temporary table costs more than the parsing that it saves. */
const MIN_ROWS_TO_SHARE = 32;
const MAX_SHARE_SENT = 0.6;
/** MySQL needs the word, and MariaDB refuses it. */
const ROW = "/*!80019 ROW*/";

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
    const used = Object.entries(columns).flatMap(([field, column]) => literalsOf(some, field, column) ?? []);
    const source = (onDuplicate === "" && selectWithConstants(used)) || `VALUES (${rowTexts(used).join("),(")})`;
    const names = used.map(({ field }) => nameOf(field));
    statements.push(`INSERT INTO ${getTableName(table)} (${names}) ${source}${onDuplicate}`);
  }
  return statements;
}

/** One column of some rows, as SQL. */
interface Literals {
  field: string;
  values: (string | number)[];
  isConstant: boolean;
}

/** Undefined where no row has a value. Neighbouring rows often have the same one, which is then escaped once. */
function literalsOf(rows: Record<string, unknown>[], field: string, column: MySqlColumn): Literals | undefined {
  if (!rows.some((row) => row[field] != null)) return undefined;
  const values: Literals["values"] = [];
  let [previous, literal, isConstant]: [unknown, string | number, boolean] = [values, "", true];
  for (const row of rows) {
    const value = row[field];
    if (value !== previous) literal = literalOf(column, value);
    previous = value;
    values.push(literal);
    isConstant &&= literal === values[0];
  }
  return { field, values, isConstant };
}

function rowTexts([first, ...others]: Literals[]): string[] {
  const texts = first?.values.map(String) ?? [];
  for (const { values } of others) for (let at = 0; at < texts.length; at += 1) texts[at] += `,${values[at]}`;
  return texts;
}

/**
 * The rows of a rush are mostly alike, and their numbers count up or down together. Only what tells them apart is sent
 * for each, which leaves MySQL less to parse.
 */
function selectWithConstants(columns: Literals[]): string | undefined {
  const count = columns[0]?.values.length ?? 0;
  if (count < MIN_ROWS_TO_SHARE) return undefined;
  const sent: Literals[] = [{ field: "", values: Array.from({ length: count }, (_, n) => n), isConstant: false }];
  const selected = columns.map((column) => {
    const [start, next] = column.values;
    if (column.isConstant) return start;
    const stride = Number(next) - Number(start);
    const isCounter =
      typeof start === "number" &&
      column.values.every((value, n) => Number.isInteger(value) && value === start + n * stride);
    return isCounter ? `${start} + ${stride} * c0` : `c${sent.push(column) - 1}`;
  });
  // Only an INSERT's own VALUES can say DEFAULT.
  if (sent.length > columns.length * MAX_SHARE_SENT || columns.some(({ values }) => values.includes("DEFAULT")))
    return undefined;
  const values = `${ROW}(${rowTexts(sent).join(`),${ROW}(`)})`;
  return `WITH own (${sent.map((_, at) => `c${at}`)}) AS (VALUES ${values}) SELECT ${selected} FROM own`;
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
