import { expect, it } from "vitest";
import { ROUTES } from "../api/routes";
import * as lists from "./use-cases";

const declared = Object.values(import.meta.glob(["./**/*.ts", "!./**/*.test.ts"], { eager: true }))
  .flatMap(Object.entries)
  .filter(([, value]) => typeof value === "function" && "kind" in value);
const namesOf = (isWanted) => declared.filter(([, useCase]) => isWanted(useCase)).map(([name]) => name);

// The access tests walk the lists and the routes.
it("a use case has a role exactly if a screen can call it, and a key exactly if a route does", () => {
  const listed = Object.values(lists).flatMap(Object.values);
  const routed = Object.values(ROUTES).flatMap((routes) => routes.map(({ useCase }) => useCase));
  expect(namesOf(({ role }) => role)).toContain("placeOrder");
  expect(namesOf((useCase) => listed.includes(useCase))).toEqual(namesOf(({ role }) => role));
  expect(namesOf((useCase) => routed.includes(useCase))).toEqual(namesOf(({ key }) => key));
});

it("a route reads exactly if it is a GET, and a key that may only read has no other", () => {
  for (const { name, method, useCase } of Object.values(ROUTES).flat()) {
    expect([name, useCase.kind]).toEqual([name, method === "GET" ? "read" : "write"]);
    if (method !== "GET") expect([name, useCase.key]).not.toEqual([name, "read"]);
  }
});

it("no two things that share the data route share a name", () => {
  const names = [lists.READS, lists.DOWNLOADS, lists.UPLOADS].flatMap(Object.keys);
  expect([...new Set(names)]).toEqual(names);
});
