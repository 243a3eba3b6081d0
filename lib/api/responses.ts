import type { Refusal } from "../stock/results";
import { type Problem, problemOf } from "./problems";

// Plain objects, which the Node adapter writes without building `Headers`.
const JSON_HEADERS = { "content-type": "application/json", "cache-control": "no-store" };
const PROBLEM_HEADERS = { ...JSON_HEADERS, "content-type": "application/problem+json" };
const HEADERS_BY_STATUS: Record<number, Record<string, string>> = {
  401: { ...PROBLEM_HEADERS, "www-authenticate": "Bearer" },
  503: { ...PROBLEM_HEADERS, "retry-after": "1" },
};

export function jsonResponse(value: unknown, status = 200): Response {
  return new Response(JSON.stringify(value), { status, headers: JSON_HEADERS });
}

export function problemResponse(problem: Omit<Problem, "code"> & { code: string }): Response {
  const { status } = problem;
  return new Response(JSON.stringify(problem), { status, headers: HEADERS_BY_STATUS[status] ?? PROBLEM_HEADERS });
}

export function refusalResponse(refusal: Refusal): Response {
  return problemResponse(problemOf(refusal));
}
