import { expect, it } from "vitest";
import { CreateProduct } from "../stock/commands";
import { issueInChinese } from "./word-issues";

it("leaves no English sentence in a Chinese refusal", () => {
  const skus = [{ code: "a".repeat(129) }, { code: "a\tb" }, { code: "c" }, { code: "C" }];
  const { issues } = CreateProduct.safeParse({ name: " ", skus }).error;
  const messages = issues.map((issue) => issueInChinese(issue, (rule, max) => `${rule} ${max}`).message);
  expect(messages).toEqual([expect.stringMatching(/^\p{Script=Han}/u), "too_long 128", "unprintable 0", "repeated 0"]);
});
