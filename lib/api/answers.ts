import type { ServerResponse } from "node:http";
import type { Refusal } from "../stock/results";
import { type Problem, problemOf } from "./problems";

export interface Answer {
  status: number;
  /** A plain object, which Hono's Node adapter writes without building `Headers`. */
  headers?: Record<string, string>;
  body?: string;
}

const JSON_HEADERS = { "content-type": "application/json", "cache-control": "no-store" };
const PROBLEM_HEADERS = { ...JSON_HEADERS, "content-type": "application/problem+json" };
const HEADERS_BY_STATUS: Record<number, Record<string, string>> = {
  401: { ...PROBLEM_HEADERS, "www-authenticate": "Bearer" },
  503: { ...PROBLEM_HEADERS, "retry-after": "1" },
};

export function jsonAnswer(value: unknown, status = 200): Answer {
  return { status, headers: JSON_HEADERS, body: JSON.stringify(value) };
}

export function problemAnswer(problem: Omit<Problem, "code"> & { code: string }): Answer {
  const { status } = problem;
  return { status, headers: HEADERS_BY_STATUS[status] ?? PROBLEM_HEADERS, body: JSON.stringify(problem) };
}

export function refusalAnswer(refusal: Refusal): Answer {
  return problemAnswer(problemOf(refusal));
}

export function toResponse({ status, headers, body }: Answer): Response {
  return new Response(body ?? null, { status, headers });
}

export function send(response: ServerResponse, { status, headers, body = "" }: Answer): void {
  response.writeHead(status, { "content-length": Buffer.byteLength(body), ...headers }).end(body);
}
