import { useRef, useState } from "react";
import { postFile } from "@/components/data/use-read";
import { useShop } from "@/components/shell/shop";
import type { FileFindings, FileProblem, ImportSummary, Layout } from "@/lib/stock/imports";
import { type Columns, type ImportMode, NO_COLUMN, type PreviewImport } from "@/lib/stock/imports/options";
import type { Refusal } from "@/lib/stock/results";

/** What the seller has said about how to read the file. The server works out the rest. */
export interface Choices extends Omit<PreviewImport, "name" | `${string}Column`> {
  columns?: Partial<Columns>;
}

export interface Upload {
  file: File;
  choices: Choices;
  pending: boolean;
  /** Of the last answer for this file, so that the pickers stay while the next one loads. */
  layout?: Layout;
  findings?: FileFindings;
  refusal?: Refusal;
}

export function problemOf(refusal: Refusal | undefined): FileProblem | undefined {
  return refusal && "problem" in refusal ? refusal.problem : undefined;
}

/** What was said of a repeated count does not hold for a repeated delivery, nor the other way round. */
export function asMode(mode: ImportMode): Choices {
  return { mode, addedBefore: undefined, otherGoods: undefined };
}

/** How this import read its file. The shop remembers the columns. */
export function choicesOf({ layout, findings }: ImportSummary): Choices {
  const sheet = layout.sheets.length > 1 ? (layout.sheet ?? undefined) : undefined;
  return { ...findings.answers, ...findings.placedBy, mode: findings.mode, sheet };
}

/** Sends a file for a preview, again whenever a choice changes. Only the latest answer counts. */
export function useUpload(
  onPreview: (previewId: string | null) => void,
): [upload: Upload | null, send: (file: File, choices?: Choices) => Promise<void>] {
  const shop = useShop();
  const [upload, setUpload] = useState<Upload | null>(null);
  const latest = useRef<AbortController>(null);

  async function send(file: File, choices: Choices = {}): Promise<void> {
    latest.current?.abort();
    const request = new AbortController();
    latest.current = request;
    onPreview(null);
    const last = upload?.file === file ? upload : undefined;
    setUpload({ file, choices, pending: true, layout: last?.layout, findings: last?.findings });

    const { columns = {}, ...options } = choices;
    const picked = Object.entries(columns).map(([role, positions]) => [
      `${role}Column`,
      positions.map((at) => `#${at + 1}`).join("|") || NO_COLUMN,
    ]);
    const query = { name: file.name, ...options, ...Object.fromEntries(picked) };
    const result = await postFile(shop.id, "import-file", query, file, request.signal);
    if (request.signal.aborted) return;

    if (result.ok) {
      setUpload({ file, choices, pending: false, layout: result.summary.layout, findings: result.summary.findings });
      onPreview(result.summary.previewId);
    } else {
      const problem = problemOf(result);
      const layout = problem && "layout" in problem ? problem.layout : undefined;
      setUpload({ file, choices, pending: false, layout, refusal: result });
      if (problem?.kind === "unfinished") onPreview(problem.previewId);
    }
  }

  return [upload, send];
}
