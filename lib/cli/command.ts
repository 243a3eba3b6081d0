import { Command, InvalidArgumentError } from "commander";
import type { z } from "zod";
import { problemOf } from "../api/problems";
import type { Result } from "../stock/results";

/** A command that has a result to print, and so takes --json. */
export function defineCommand(name: string, description: string): Command {
  return new Command(name).description(description).option("--json", "print the result as one JSON value");
}

/** Checks an option's value with the schema that the API and the dashboard use. */
export function checkedBy<Value>(schema: z.ZodType<Value>): (text: string) => Value {
  return (text) => {
    const result = schema.safeParse(text);
    if (!result.success) throw new InvalidArgumentError(`${result.error.issues[0]?.message}.`);
    return result.data;
  };
}

/** Gives a service's answer, or ends the command with the reason for its refusal. */
export function accepted<Value>(result: Result<Value>): { ok: true } & Value {
  if (result.ok) return result;
  throw new Error(result.code === "unavailable" ? "MySQL or Redis did not answer in time." : problemOf(result).detail);
}
