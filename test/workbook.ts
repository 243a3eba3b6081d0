import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";

const LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

export function zipOf(parts: Record<string, string | Buffer>): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(parts))
    zip.addBuffer(Buffer.from(content), path, { compressionLevel: 1 });
  zip.end();
  return buffer(zip.outputStream);
}

/** An xlsx file laid out as Excel does, from the XML of its sheets' rows, its shared strings and its styles. */
export function workbookOf(
  sheets: { name: string; rows: string; state?: string }[],
  strings = "",
  styles = "",
  settings = "",
) {
  const link = (id, type, target) => `<Relationship Id="${id}" Type="${LINKS}/${type}" Target="${target}"/>`;
  const tabs = sheets.map(
    ({ name, state = "visible" }, at) => `<sheet name="${name}" state="${state}" r:id="s${at}"/>`,
  );
  const links = sheets.map((_, at) => link(`s${at}`, "worksheet", `/xl/worksheets/${at}.xml`));
  links.push(link("text", "sharedStrings", "sharedStrings.xml"), link("look", "styles", "styles.xml"));
  return zipOf({
    "_rels/.rels": `<Relationships>${link("book", "officeDocument", "xl/workbook.xml")}</Relationships>`,
    "xl/workbook.xml": `<workbook><sheets>${tabs.join("")}</sheets>${settings}</workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${links.join("")}</Relationships>`,
    ...Object.fromEntries(
      sheets.map(({ rows }, at) => [
        `xl/worksheets/${at}.xml`,
        `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
      ]),
    ),
    "xl/sharedStrings.xml": `<sst>${strings}</sst>`,
    "xl/styles.xml": `<styleSheet>${styles}</styleSheet>`,
  });
}
