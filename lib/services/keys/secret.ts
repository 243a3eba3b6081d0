import { hash, randomBytes } from "node:crypto";

export const KEY_PATTERN = /^stk_[0-9a-f]{40}$/;

export function newSecret(): string {
  return `stk_${randomBytes(20).toString("hex")}`;
}

/** A fast hash is enough, since 160 random bits cannot be guessed. */
export function digestOf(secret: string): string {
  return hash("sha256", secret);
}
