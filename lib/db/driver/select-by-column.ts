// MySQL takes far longer to parse a value than to cut it out of a string. So many rows are sent as one expression for
// each column, over the row's number `n`.
import { escape as escapeValue } from "mysql2/promise";

export type SqlValue = string | number | null;

const MAX_PADDING_PER_VALUE = 64;

/** A SELECT of these rows, in their order. Undefined where a column cannot be sent so. */
export function selectByColumn(columns: SqlValue[][]): string | undefined {
  const expressions = columns.map((values) => constant(values) ?? counter(values) ?? strip(values));
  if (expressions.includes(undefined)) return undefined;
  const numbers = `JSON_TABLE('[${columns[0]?.map(() => 0)}]', '$[*]' COLUMNS (n FOR ORDINALITY))`;
  return `SELECT ${expressions} FROM ${numbers} AS numbers`;
}

function constant(values: SqlValue[]): string | undefined {
  return values.every((value) => value === values[0]) ? escapeValue(values[0]) : undefined;
}

function counter(values: SqlValue[]): string | undefined {
  const [start, stride] = [Number(values[0]), Number(values[1]) - Number(values[0])];
  const isCounter = values.every((value, at) => Number.isInteger(value) && value === start + at * stride);
  // `n` is unsigned, and would make a negative result an error.
  return isCounter ? `${start - stride} + ${stride} * CAST(n AS SIGNED)` : undefined;
}

/** The values side by side in one string, padded with spaces to one width. Null is all padding. */
function strip(values: SqlValue[]): string | undefined {
  const hasNull = values.includes(null);
  const texts = values.map((value) => `${value ?? ""}`);
  if (texts.some((text) => text.endsWith(" ")) || (hasNull && values.includes(""))) return undefined;
  const sizes = texts.map((text) => Buffer.byteLength(text));
  // One more, so that broken halves of a character in two values cannot join.
  const width = Math.max(...sizes) + 1;
  const paddings = sizes.map((size) => width - size);
  if (paddings.reduce((sum, padding) => sum + padding) > MAX_PADDING_PER_VALUE * values.length) return undefined;
  const padded = texts.map((text, at) => text + " ".repeat(paddings[at] as number)).join("");
  const value = `RTRIM(SUBSTRING(_binary${escapeValue(padded)}, ${width} * n - ${width - 1}, ${width}))`;
  return hasNull ? `NULLIF(${value}, '')` : value;
}
