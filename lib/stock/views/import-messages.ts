// The API and the command speak English, in the same words as the screen.
import messages from "../../../messages/en/file-problems.json" with { type: "json" };
import type { ChangedCodes, FileFindings, FileProblem, ImportRow, KeptDetails, Recipe, RowProblem } from "../imports";
import { DETAIL_ROLES, type DetailCells, type DetailEdit, type DetailRole } from "../imports/options";
import { MAX_FILE_BYTES, MEGABYTE } from "../limits";
import { plainAmount } from "../numbers/decimal";
import type { Part } from "../records/bundle";
import type { Refusal } from "../results";

function fill(message: string, values: Record<string, unknown>): string {
  return message.replace(/\{(\w+)(?:, number)?\}/g, (_, name: string) => String(values[name]));
}

export function describeRowProblem(problem: RowProblem): string {
  return fill(messages.row[problem.kind], problem);
}

/** Each cell that is filled, to be worded as `detail`. */
export function cellsOfKept({ details }: KeptDetails): [role: DetailRole, values: { text: string }][] {
  return DETAIL_ROLES.flatMap((role) => (details[role] ? [[role, { text: details[role] }]] : []));
}

export function describeKept(kept: KeptDetails): string {
  const cells = cellsOfKept(kept).map(([role, values]) => fill(messages.detail[role], values));
  return fill(messages.row[kept.kind], { text: cells.join(", ") });
}

export type RowNote = [kind: keyof typeof messages.note, values: Record<string, number | string>];

/** How a row's number came about. */
export function notesOf(row: ImportRow): RowNote[] {
  const {
    addedUp,
    hasRepeats,
    takenOff,
    codeSource,
    oversold,
    restored,
    problem,
    levels,
    edit,
    replaces,
    addedBefore,
  } = row;
  const notes: RowNote[] = [];
  if (row.newCode && !problem) notes.push(["renamed", { code: row.newCode, former: row.sku }]);
  if (row.recipe && !problem) notes.push(recipeNote(row.recipe));
  if (addedUp) notes.push([hasRepeats ? "repeats" : "locations", { count: addedUp }]);
  if (takenOff) {
    const { count, unavailable, committed } = takenOff;
    const kind = unavailable === 0 ? "less_committed" : committed === 0 ? "less_unavailable" : "less_both";
    notes.push([kind, { ...takenOff, left: count - unavailable - committed }]);
  }
  if (addedBefore) notes.push(["less_added", { units: addedBefore }]);
  if (row.moved && !problem) notes.push([`moved_${row.moved}`, {}]);
  if (oversold) notes.push([levels ? "below_zero" : "less_oversold", { units: oversold }]);
  if (codeSource) notes.push([`code_${codeSource}`, {}]);
  if (row.looksLike) notes.push(["looks_like", { code: row.looksLike }]);
  if (restored && !problem) notes.push(["restored", {}]);
  if (levels && problem?.kind === "below_pending") notes.push(["in_all", {}]);
  return edit && !problem ? [...notes, ...editNotes(edit, replaces)] : notes;
}

function recipeNote({ parts, replaces }: Recipe): RowNote {
  const listed = (each: Part[]): string =>
    each.map(({ sku, quantity }) => nameLine({ sku, units: quantity })).join(", ");
  const [text, former] = [listed(parts), listed(replaces ?? parts)];
  return former === text ? ["bundle", { text }] : ["parts", { text: `${former} → ${text}` }];
}

export function textsOfEdit(edit: DetailEdit): DetailCells {
  const { addBarcodes, bins, lowStockThreshold, supplier, unitCost } = edit;
  return {
    barcode: addBarcodes?.join(", "),
    bin: Object.values(bins ?? {})
      .filter(Boolean)
      .join(", "),
    threshold: lowStockThreshold?.toString(),
    supplier: supplier ?? undefined,
    cost: unitCost ? plainAmount(unitCost) : undefined,
  };
}

function editNotes(edit: DetailEdit, replaces: DetailEdit = {}): RowNote[] {
  const [texts, earlier] = [textsOfEdit(edit), textsOfEdit(replaces)];
  return DETAIL_ROLES.flatMap((role): RowNote[] => {
    const text = texts[role];
    return text ? [[role, { text: earlier[role] ? `${earlier[role]} → ${text}` : text }]] : [];
  });
}

export function describeChange(row: ImportRow): string {
  return notesOf(row)
    .map(([kind, values]) => fill(messages.note[kind], values))
    .join(" ");
}

export function nameLine({ sku, units }: FileFindings["droppedLines"][number]): string {
  return `${units} × ${sku}`;
}

export function nameChange([former, code]: ChangedCodes["named"][number]): string {
  return `${former} → ${code}`;
}

export function describeWarning(kind: keyof typeof messages.warning, names: string[] = []): string {
  return fill(messages.warning[kind], { names: names.join(", ") });
}

export function fileRefusal(problem: FileProblem): Refusal {
  const detail = fill(messages.file[problem.kind], problem);
  if (problem.kind === "location_required") return { ok: false, code: problem.kind, lines: [], detail, problem };
  return { ok: false, code: "max" in problem ? "too_large" : "unreadable_file", detail, problem };
}

export const FILE_TOO_LARGE = fileRefusal({ kind: "too_many_bytes", max: MAX_FILE_BYTES / MEGABYTE });
