import { StringDecoder } from "node:string_decoder";
import { Parser } from "htmlparser2";
import { type Entry, fromBufferPromise } from "yauzl";
import { MAX_UNPACKED_BYTES, MEGABYTE } from "../../stock/limits";
import { inSlices } from "../pace";
import { UnreadableFile } from "./sheet";

const MAX_PARTS = 20_000;
const MAX_DEPTH = 64;
/** Far more than a cell can hold. Bounds what the parser buffers. */
const MAX_BYTES_BETWEEN_TAGS = MEGABYTE;

/** Other spreadsheets that are zips, each by a part that only it has. */
const OTHER_FORMATS = {
  "content.xml": "OpenDocument (.ods)",
  "index/document.iwa": "Numbers (.numbers)",
  "xl/workbook.bin": "Excel Binary (.xlsb)",
};

export type Attributes = Record<string, string | undefined>;

/** Tag names come without their namespace prefix, which writers choose freely. */
export interface XmlVisitor {
  open?(tag: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(tag: string): void;
}

/** The zip of XML parts that an xlsx file is. */
export interface XlsxPackage {
  /** Yields after each slice of the part. */
  stream(path: string, visitor: XmlVisitor): AsyncIterable<void>;
  visit(path: string, visitor: XmlVisitor): Promise<void>;
}

export function asUnreadable(error: unknown): UnreadableFile {
  return error instanceof UnreadableFile ? error : new UnreadableFile({ kind: "broken_workbook" });
}

export async function openPackage(bytes: Buffer): Promise<XlsxPackage> {
  const zip = await fromBufferPromise(bytes, { lazyEntries: true });
  if (zip.entryCount > MAX_PARTS) throw new Error("Too many parts");
  const parts = new Map<string, Entry>();
  let unpackedBytes = 0;
  for await (const entry of zip.eachEntry()) {
    parts.set(entry.fileName.toLowerCase(), entry);
    // The stated sizes can be trusted: yauzl stops a part that outgrows its own.
    unpackedBytes += entry.uncompressedSize;
    if (unpackedBytes > MAX_UNPACKED_BYTES) {
      throw new UnreadableFile({ kind: "unpacks_huge", max: MAX_UNPACKED_BYTES / MEGABYTE });
    }
  }
  const format = Object.entries(OTHER_FORMATS).find(([part]) => parts.has(part))?.[1];
  if (format) throw new UnreadableFile({ kind: "other_format", format });

  async function* stream(path: string, visitor: XmlVisitor): AsyncGenerator<void> {
    const part = parts.get(path.toLowerCase());
    if (!part) throw new Error(`No part ${path}`);
    yield* parseXml(await zip.openReadStreamPromise(part), visitor);
  }
  return {
    stream,
    async visit(path, visitor) {
      for await (const _ of stream(path, visitor));
    },
  };
}

async function* parseXml(chunks: AsyncIterable<Buffer>, visitor: XmlVisitor): AsyncGenerator<void> {
  const localName = (tag: string): string => tag.slice(tag.indexOf(":") + 1);
  let depth = 0;
  let bytesSinceTag = 0;
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        depth += 1;
        bytesSinceTag = 0;
        visitor.open?.(localName(tag), attributes);
      },
      ontext: (text) => visitor.text?.(text),
      onclosetag(tag) {
        depth -= 1;
        visitor.close?.(localName(tag));
      },
    },
    { xmlMode: true },
  );
  const decoder = new StringDecoder();
  for await (const chunk of chunks) {
    for await (const slice of inSlices(chunk)) {
      bytesSinceTag += slice.length;
      parser.write(decoder.write(slice));
      if (depth > MAX_DEPTH || bytesSinceTag > MAX_BYTES_BETWEEN_TAGS) throw new Error("Not a workbook's XML");
      yield;
    }
  }
  if (depth !== 0) throw new Error("The XML is cut short");
}
