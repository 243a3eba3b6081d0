import { readdir } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { basename, join, relative, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { PACKAGE_ROOT } from "./paths";

export const PLUGIN_PATH = "/stockade-woocommerce.zip";
export const PLUGIN_FOLDER = join(PACKAGE_ROOT, "integrations", "woocommerce", "stockade");

let plugin: Promise<Buffer> | undefined;

/** As WordPress wants a plugin: with the folder itself at the top. */
export async function zipFolder(folder: string): Promise<Buffer> {
  const zip = new ZipFile();
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) zip.addFile(path, `${basename(folder)}/${relative(folder, path).replaceAll(sep, "/")}`);
  }
  zip.end();
  return buffer(zip.outputStream);
}

/** It is the same for every shop and holds no key, so it needs no sign-in. */
export async function servePlugin(_request: IncomingMessage, response: ServerResponse): Promise<void> {
  plugin ??= zipFolder(PLUGIN_FOLDER);
  const bytes = await plugin;
  response
    .writeHead(200, { "content-type": "application/zip", "content-length": bytes.length, "cache-control": "no-cache" })
    .end(bytes);
}
