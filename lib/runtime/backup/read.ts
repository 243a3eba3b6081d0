import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { readMigrations } from "../../db/driver/migrate";
import { MIGRATIONS_FOLDER } from "../paths";
import { FORMAT, type Header } from "./format";

export async function readHeader(file: string): Promise<Header> {
  let header: Header | undefined;
  try {
    for await ([header] of readLines<Header>(file)) if (header) break;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall)
      throw new Error(`${file} cannot be read (${(error as Error).message}).`);
  }
  if (header?.format !== FORMAT) throw new Error(`${file} is not a Stockade backup, or it is damaged.`);
  if (!readMigrations(MIGRATIONS_FOLDER).some(({ id }) => id === header.migration)) {
    throw new Error(`${file} was written by a newer Stockade, so this one cannot restore it.`);
  }
  return header;
}

/** Gives the lines in batches, each about the size of a good INSERT. */
export async function* readLines<Line>(file: string): AsyncGenerator<Line[]> {
  // An error in either stream ends the loop below.
  const text = pipeline(createReadStream(file), createGunzip({ chunkSize: 256 * 1024 }), () => {}).setEncoding("utf8");
  let rest = "";
  for await (const chunk of text) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() ?? "";
    yield lines.map((line) => JSON.parse(line));
  }
}
