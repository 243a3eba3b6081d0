import type { FileFormat } from "../../stock/imports";
import type { OutputTable } from "./sheet";
import { writeCsv } from "./write-csv";
import { writeXlsx } from "./write-xlsx";

export interface Download {
  fileName: string;
  contentType: string;
  bytes: AsyncGenerator<Uint8Array>;
}

const FORMATS = {
  csv: { write: writeCsv, contentType: "text/csv; charset=utf-8" },
  xlsx: { write: writeXlsx, contentType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet" },
};

/** From each column's width, in order. */
export function columnsOf<Name extends string>(
  widths: Record<Name, number>,
  header: (name: Name) => string,
): OutputTable["columns"] {
  return (Object.keys(widths) as Name[]).map((name) => ({
    header: header(name),
    width: widths[name],
    isText: ["sku", "barcode", "bin"].includes(name),
  }));
}

export function writeTable(table: OutputTable, format: FileFormat): Download {
  const { write, contentType } = FORMATS[format];
  const day = new Date().toISOString().slice(0, 10);
  return { fileName: `${table.name}-${day}.${format}`, contentType, bytes: write(table) };
}
