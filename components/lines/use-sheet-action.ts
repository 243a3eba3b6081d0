import { useState } from "react";
import { type Action, TURNED_AWAY, UNANSWERED } from "@/components/data/use-action";
import type { Kept, Sheet, Tally } from "./use-sheet";

interface SheetActionOptions<Left, Outcome> {
  /** Awaited after an answer, so that the screen is never behind it. */
  refresh?: () => Promise<unknown>;
  /** What stays on the sheet once it is saved. By default nothing. */
  afterSaving?: (kept: Left, outcome: Extract<Outcome, { ok: true }>) => Left;
}

/** The same action, whose request is kept on the sheet until it is answered. So after a reload only that is sent again. */
export function useSheetAction<
  Line extends Tally,
  Details,
  Input,
  Sent extends Input,
  Outcome extends { ok: true } | { ok: false; code: string },
>(
  sheet: Sheet<Line, Details, Sent>,
  action: Action<Input, Outcome>,
  { refresh, afterSaving }: NoInfer<SheetActionOptions<Kept<Line, Details, Sent>, Outcome>> = {},
): Action<Sent, Outcome> {
  const [sending, setSending] = useState<"first" | "again">();
  const unanswered = sending === "first" ? undefined : sheet.sent;

  async function run(input: Sent): ReturnType<typeof action.run> {
    const earlier = sheet.current().sent;
    const sent = earlier ?? input;
    sheet.replace({ ...sheet.current(), sent });
    setSending(earlier ? "again" : "first");
    const answer = await action.run(sent);
    if (answer.ok || (answer.code !== "unavailable" && !(earlier && TURNED_AWAY.includes(answer.code)))) {
      await refresh?.();
      const kept = sheet.current();
      const left = answer.ok ? afterSaving?.(kept, answer as Extract<Outcome, { ok: true }>) : kept;
      // Another tab may have had the answer first, and gone on.
      if (JSON.stringify(kept.sent) === JSON.stringify(sent)) sheet.replace(left && { ...left, sent: undefined });
    }
    setSending(undefined);
    return answer;
  }

  const known = action.refusal?.code === "unavailable" ? null : action.refusal;
  const refusal = sending ? null : (known ?? (unanswered ? UNANSWERED : null));
  return { run, pending: sending !== undefined, refusal, unanswered, reset: action.reset };
}
