/** An id for a write. `crypto.randomUUID` is missing on a LAN address over plain HTTP. */
export function newId(): string {
  return randomHex(12);
}

/** A `SecretRequestId`. */
export function newSecretRequestId(): string {
  return randomHex(32);
}

function randomHex(bytes: number): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );
}
