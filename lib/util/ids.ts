import { hash, randomBytes } from "node:crypto";

/** Time first, so that new rows go to the end of their index. */
export function newProductId(): string {
  return `p${Date.now().toString(36)}${randomId()}`;
}

export function randomId(): string {
  return randomBytes(8).toString("hex");
}

/** Tells a retry from other content under the same id. 72 bits are ample, as only one id's requests are compared. */
export function fingerprintOf(content: unknown): string {
  return hash("sha256", JSON.stringify(content), "base64url").slice(0, 12);
}
