// The API and the command speak English, in the same words as the screen.
import messages from "../../../messages/en/file-problems.json" with { type: "json" };
import type { FileProblem, RowProblem } from "../imports";
import { MAX_FILE_BYTES, MEGABYTE } from "../limits";
import type { Refusal } from "../results";

function fill(message: string, values: Record<string, unknown>): string {
  return message.replace(/\{(\w+)(?:, number)?\}/g, (_, name: string) => String(values[name]));
}

export function describeRowProblem(problem: RowProblem): string {
  return fill(messages.row[problem.kind], problem);
}

export function fileRefusal(problem: FileProblem): Refusal {
  const code = "max" in problem ? "too_large" : "unreadable_file";
  return { ok: false, code, detail: fill(messages.file[problem.kind], problem), problem };
}

export const FILE_TOO_LARGE = fileRefusal({ kind: "too_many_bytes", max: MAX_FILE_BYTES / MEGABYTE });
