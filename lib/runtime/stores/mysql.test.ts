import { expect, it } from "vitest";
import { cacheMegabytes } from "./mysql";

const GIGABYTE = 2 ** 30;

it.each([
  [0, 64, 512],
  [4, 64, 512],
  [11, 64, 2_048],
  [110, 64, 16_384],
  [110, 24, 4_096],
  [110, 1, 512],
])("gives %d GB of data on a machine with %d GB a cache of %d MB", (data, memory, megabytes) => {
  expect(cacheMegabytes(data * GIGABYTE, memory * GIGABYTE)).toBe(megabytes);
});
