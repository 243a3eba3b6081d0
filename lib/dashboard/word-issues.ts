import type { z } from "zod";
import { zhCN } from "zod/locales";
import { RULES, type Rule } from "../stock/commands";

type Issue = z.core.$ZodIssue;

const inChinese = zhCN().localeError;

/** Schemas word their issues in English. Zod has the Chinese for its own checks, and the catalogue for ours. */
export function issueInChinese(issue: Issue, wordRule: (rule: Rule, max: number) => string): Issue {
  const { rule, max = 0 } = (issue.code === "custom" && issue.params) || {};
  const message = RULES.includes(rule) ? wordRule(rule, max) : inChinese(issue as z.core.$ZodRawIssue);
  return { ...issue, message: typeof message === "string" ? message : issue.message };
}
