import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { temporaryFolder } from "./throwaway-stores";

export interface Certificates {
  /** The authority's certificate, as PEM. */
  ca: string;
  caFile: string;
  certFile: string;
  keyFile: string;
  remove(): Promise<void>;
}

/** A throwaway authority, and a server certificate from it for `names`. */
export async function createCertificates(names = "DNS:localhost,IP:127.0.0.1"): Promise<Certificates> {
  const folder = await temporaryFolder();
  const request = "req -x509 -days 2 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1";
  const openssl = (args: string) => execa("openssl", `${request} ${args}`.split(" "), { cwd: folder });
  await openssl("-subj /CN=authority -keyout ca.key -out ca.pem");
  await openssl(
    `-subj /CN=server -keyout key.pem -out cert.pem -CA ca.pem -CAkey ca.key -addext subjectAltName=${names}`,
  );
  const [caFile, certFile, keyFile] = ["ca.pem", "cert.pem", "key.pem"].map((name) => join(folder, name));
  return {
    ca: await readFile(caFile, "utf8"),
    caFile,
    certFile,
    keyFile,
    remove: () => rm(folder, { recursive: true }),
  };
}
