import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";

/** For every answer of the dashboard. Only scripts that carry this request's nonce, or come from here, may run. */
export function addSecurityHeaders(request: IncomingMessage, response: ServerResponse, dev: boolean): void {
  const policy = [
    "default-src 'self'",
    // The camera's barcode reader is WebAssembly. React's development build rebuilds server stack traces with eval.
    `script-src 'self' 'wasm-unsafe-eval' 'nonce-${randomBytes(16).toString("base64")}'${dev ? " 'unsafe-eval'" : ""}`,
    // Menus and charts are placed with style attributes, which a nonce cannot cover.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
  // Next.js takes the nonce for its own scripts from the request.
  request.headers["content-security-policy"] = policy;
  response.setHeader("Content-Security-Policy", policy);
  response.setHeader("X-Content-Type-Options", "nosniff");
  response.setHeader("X-Frame-Options", "DENY");
  // One-time links hold their secret in the URL.
  response.setHeader("Referrer-Policy", "same-origin");
  response.setHeader("Permissions-Policy", "camera=(self), geolocation=(), microphone=()");
}
