import { hash, randomBytes } from "node:crypto";

export const KEY_PATTERN = /^stk_[0-9a-f]{40}$/;

/** 160 bits in hex. The same `seed` gives the same again, so that a second try can show what the first one made. */
export function newToken(seed: string = randomBytes(32).toString("hex")): string {
  return digestOf(seed).slice(0, 40);
}

export function newSecret(seed?: string): string {
  return `stk_${newToken(seed)}`;
}

/** A fast hash is enough, since 160 random bits cannot be guessed. */
export function digestOf(secret: string): string {
  return hash("sha256", secret);
}
