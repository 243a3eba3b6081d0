import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ShortOrders, useFillingChange } from "@/components/inventory/counting/short-orders";
import { Button } from "@/components/ui/button";
import type { Count, Question } from "./counts";
import type { AisleCounting } from "./use-counts";

interface Subject {
  question: Question;
  tally: Count;
  counting: AisleCounting;
}

type Answer = [label: string, choose: () => void];

/** Beneath a SKU's row: why its count cannot be saved as it is, and the ways on. */
export function QuestionRow(subject: Subject): ReactNode {
  const { question, tally } = subject;
  const [text, answers] = useAnswers(subject);
  return (
    <tr data-concern={tally.sku.code} className="bg-bad-soft/40">
      <td colSpan={4} className="wrap-anywhere space-y-1.5 px-4 pb-2 text-[13px]">
        <p role="alert" className="text-bad">
          {text}
        </p>
        {question.kind === "short" && <ShortOrders sku={tally.sku.code} short={question.least - question.count} />}
        <div className="flex flex-wrap gap-2">
          {answers.map(([label, choose]) => (
            // The second half of a double click lands on whatever has moved here.
            <Button key={label} size="sm" onClick={({ detail: clicks }) => clicks > 1 || choose()}>
              {label}
            </Button>
          ))}
        </div>
      </td>
    </tr>
  );
}

function useAnswers({ question, tally, counting }: Subject): [text: string, answers: Answer[]] {
  const t = useTranslations();
  const sku = counting.now(tally.sku);
  const { code, units: actual } = sku;
  const filling = useFillingChange(code, question.kind === "short");
  const amend = (changes: Partial<Count>) => () => counting.put({ ...tally, ...changes });
  const leaveOut: Answer = [t("count.leaveOut"), amend({ text: "" })];

  switch (question.kind) {
    case "unreadable":
    case "archived":
      return [t(`count.question.${question.kind}`, { code, text: tally.text }), [leaveOut]];
    case "stale": {
      const moved = actual - tally.sku.units;
      const recount = (label: "keepMine" | "mineLess" | "minePlus" | "takeNew", count: number): Answer => [
        t(`inventory.concern.${label}`, { count, actual, units: Math.abs(moved) }),
        amend({ sku, text: `${count}` }),
      ];
      const unlessNew = (label: Parameters<typeof recount>[0], count: number): Answer[] =>
        count < 0 || count === actual ? [] : [recount(label, count)];
      return [
        t("count.question.stale", { code, seen: tally.sku.units, actual }),
        [
          ...unlessNew(moved < 0 ? "mineLess" : "minePlus", question.count + moved),
          ...unlessNew("keepMine", question.count),
          recount("takeNew", actual),
        ],
      ];
    }
    case "short": {
      const { count: counted, least } = question;
      const note = t("inventory.short.note", { counted, short: least - counted });
      const stop: Answer = [
        t("inventory.short.stop", { pending: least }),
        () => counting.save([{ ...tally, text: `${least}` }], note),
      ];
      const why = t(filling ? "count.question.shortOfFilled" : "count.question.short", { code, least });
      return [why, sku.available > 0 ? [stop, leaveOut] : [leaveOut]];
    }
    case "again": {
      const values = { code, actual, requested: question.count, sum: actual + question.count };
      const add: Answer = [t("count.addTo", values), amend({ sku, text: `${values.sum}`, confirmed: true })];
      return [
        t("count.question.again", values),
        [add, [t("count.replaceWith", values), amend({ confirmed: true })], leaveOut],
      ];
    }
    default: {
      const values = { code, actual, text: tally.text, requested: question.count };
      const keys = {
        stray: "count.question.stray",
        code: "inventory.concern.namesSku",
        farOut: "inventory.concern.farOut",
      } as const;
      const confirm: Answer = [t("inventory.concern.confirm", values), amend({ confirmed: true })];
      return [t(keys[question.kind], values), [leaveOut, confirm]];
    }
  }
}
