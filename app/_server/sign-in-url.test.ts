import { expect, it } from "vitest";
import { pageToReturnTo } from "./sign-in-url";

it.each([
  ["/shops/7/orders?status=paid&_rsc=1a2b", "/shops/7/orders?status=paid"],
  ["/shops/7", "/shops/7"],
  ["//example.com/shops/7", "/"],
  ["https://example.com/shops/7", "/"],
  ["/shops/..//example.com", "/"],
  [undefined, "/"],
])("after signing in, %s leads to %s", (asked, opened) => {
  expect(pageToReturnTo(asked)).toBe(opened);
});
