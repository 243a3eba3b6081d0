// The API and the command speak English, in the same words as the screen.
import messages from "../../../messages/en/file-problems.json" with { type: "json" };
import type { FileProblem, ImportRow, RowProblem } from "../imports";
import { MAX_FILE_BYTES, MEGABYTE } from "../limits";
import type { Refusal } from "../results";

function fill(message: string, values: Record<string, unknown>): string {
  return message.replace(/\{(\w+)(?:, number)?\}/g, (_, name: string) => String(values[name]));
}

export function describeRowProblem(problem: RowProblem): string {
  return fill(messages.row[problem.kind], problem);
}

export type RowNote = [kind: keyof typeof messages.note, values: Record<string, number>];

/** How a row's number came about. */
export function notesOf({ otherRows, hasRepeats, takenOff, isCodeMade, restored, problem }: ImportRow): RowNote[] {
  const notes: RowNote[] = [];
  if (otherRows) notes.push([hasRepeats ? "repeats" : "locations", { count: otherRows.length + 1 }]);
  if (takenOff) {
    const { count, unavailable, committed } = takenOff;
    const kind = unavailable === 0 ? "less_committed" : committed === 0 ? "less_unavailable" : "less_both";
    notes.push([kind, { ...takenOff, left: count - unavailable - committed }]);
  }
  if (isCodeMade) notes.push(["code_made", {}]);
  if (restored && !problem) notes.push(["restored", {}]);
  return notes;
}

export function describeChange(row: ImportRow): string {
  return notesOf(row)
    .map(([kind, values]) => fill(messages.note[kind], values))
    .join(" ");
}

export function describeWarning(kind: keyof typeof messages.warning): string {
  return messages.warning[kind];
}

export function fileRefusal(problem: FileProblem): Refusal {
  const code = "max" in problem ? "too_large" : "unreadable_file";
  return { ok: false, code, detail: fill(messages.file[problem.kind], problem), problem };
}

export const FILE_TOO_LARGE = fileRefusal({ kind: "too_many_bytes", max: MAX_FILE_BYTES / MEGABYTE });
