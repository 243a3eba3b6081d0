import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShop } from "@/components/shell/shop";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { useTimeFormat } from "@/components/ui/time";
import type { ImportSummary } from "@/lib/stock/imports";
import { nameChange } from "@/lib/stock/views/import-messages";
import { asMode, type Choices, problemOf, type Upload } from "./use-upload";

interface QuestionsProps {
  upload: Upload;
  summary: ImportSummary | undefined;
  onChange: (choices: Choices) => void;
}

interface Question {
  text: string;
  answers: [label: string, choice: Choices][];
  /** Answers that are given on another screen. */
  links?: [label: string, href: string][];
}

/** By subject. A file raises only some. */
type Raised = Record<string, Question | false | null | undefined>;

/** What only the seller can say about the file. */
export function Questions({ upload, summary, onChange }: QuestionsProps): ReactNode {
  const t = useTranslations("files.ask");
  const raised = { ...useQuestionsOfPurpose(upload, summary), ...useQuestionsOfRows(upload, summary) };
  if (!Object.values(raised).some(Boolean)) return null;

  return (
    <Card role="group" aria-label={t("label")} className="divide-y">
      {Object.entries(raised).map(
        ([subject, question]) =>
          question && (
            <div key={subject} className="flex flex-wrap items-center gap-2 px-4 py-3">
              <p className="wrap-anywhere min-w-56 flex-1 max-sm:basis-full">{question.text}</p>
              {question.links?.map(([label, href]) => (
                <ButtonLink key={href} href={href} size="sm" className="max-w-full">
                  <span className="truncate">{label}</span>
                </ButtonLink>
              ))}
              {question.answers.map(([label, choice]) => (
                <Button key={label} size="sm" onClick={() => onChange({ ...upload.choices, ...choice })}>
                  {label}
                </Button>
              ))}
            </div>
          ),
      )}
    </Card>
  );
}

/** Whether it is a count or a delivery, and whether its units have come in already, or will. */
function useQuestionsOfPurpose({ refusal, choices }: Upload, summary: ImportSummary | undefined): Raised {
  const t = useTranslations("files.ask");
  const time = useTimeFormat();
  const shop = useShop();
  const format = useFormatter();
  const { suggestedMode, earlierFile: earlier, mode, movedSkus: count = 0, awaitedBy = [] } = summary?.findings ?? {};
  const subject = mode === "add" ? "addedBefore" : "countedBefore";
  const add: Question["answers"][number] = [t("mode.add"), asMode("add")];
  const set: Question["answers"][number] = [t("mode.set"), asMode("set")];
  return {
    received: problemOf(refusal)?.kind === "units_to_add" && { text: t("mode.isNote"), answers: [add] },
    isNote: suggestedMode === "add" && { text: t("mode.isNote"), answers: [add, set] },
    isCount: suggestedMode === "set" && { text: t("mode.isCount"), answers: [set] },
    // Whether a count is repeated matters only once the file is known to be a count.
    addedBefore: earlier &&
      suggestedMode !== "add" && {
        text: [
          t(earlier.isNamesake ? "addedBefore.namesake" : `${subject}.repeats`, {
            name: earlier.name,
            at: time(earlier.atMs),
            count,
          }),
          t(`${subject}.${earlier.isAssumed ? "question" : earlier.answer}`, { count }),
        ].join(" "),
        answers: (["skip", "add"] as const)
          .filter((answer) => earlier.isAssumed || answer !== earlier.answer)
          .map((addedBefore) => [t(`${subject}.${addedBefore === "add" ? "toAdd" : "toSkip"}`), { addedBefore }]),
      },
    otherGoods: choices.otherGoods
      ? { text: t("otherGoods.done"), answers: [[t("undo"), { otherGoods: undefined }]] }
      : awaitedBy.length > 0 && {
          text: t("otherGoods.question", {
            names: format.list(awaitedBy.map((delivery) => t("otherGoods.delivery", { ...delivery }))),
          }),
          links: awaitedBy.map(({ id }) => [
            t("otherGoods.receive", { id }),
            shop.href("/delivery", { id, receive: 1 }),
          ]),
          answers: [[t("otherGoods.yes"), { otherGoods: true }]],
        },
  };
}

/** About rows or cells that are left out until the seller answers. */
function useQuestionsOfRows({ choices, refusal }: Upload, summary: ImportSummary | undefined): Raised {
  const t = useTranslations("files.ask");
  const format = useFormatter();
  const { repeatedRows = 0, codelessRows = 0, ambiguousCount, sumRows = 0 } = summary?.findings ?? {};
  const { keptSkus = 0, unsureSkus = 0, changedCodes } = summary?.findings ?? {};
  const changed = { count: changedCodes?.count ?? 0, names: format.list(changedCodes?.named.map(nameChange) ?? []) };
  const answered = (option: keyof Choices, text: string): Question | undefined =>
    choices[option] ? { text, answers: [[t("undo"), { [option]: undefined }]] } : undefined;
  const ask = (isRaised: boolean, text: string, ...answers: Question["answers"]): Question | false =>
    isRaised && { text, answers };

  function askOfUnreadUnits({ layout, findings: { unreadUnits } }: ImportSummary): Question | undefined {
    if (!unreadUnits) return undefined;
    const { role, columns, rows } = unreadUnits;
    const names = format.list(columns.map((at) => `“${layout.headers[at]}”`));
    const reading = (more: number[]): Choices => ({
      columns: { ...choices.columns, [role]: [...layout.columns[role], ...more] },
    });
    return {
      text: t("unreadUnits.question", { names, role, count: rows }),
      answers: [
        [t("unreadUnits.yes"), reading(columns)],
        [t("unreadUnits.no"), reading([])],
      ],
    };
  }

  return {
    changedCodes:
      answered("changedCodes", t("changedCodes.done", { answer: choices.changedCodes ?? "" })) ??
      ask(
        changedCodes?.isCreated === false,
        t("changedCodes.question", changed),
        [t("changedCodes.rename", changed), { changedCodes: "rename" }],
        [t("changedCodes.create", changed), { changedCodes: "create" }],
      ),
    makeCodes:
      answered("makeCodes", t("makeCodes.done")) ??
      ask(
        codelessRows > 0 || problemOf(refusal)?.kind === "no_sku_column",
        t("makeCodes.question", { count: codelessRows }),
        [t("makeCodes.yes"), { makeCodes: true }],
      ),
    addRepeats:
      answered("addRepeats", t("addRepeats.done")) ??
      ask(repeatedRows > 0, t("addRepeats.question", { count: repeatedRows }), [
        t("addRepeats.yes"),
        { addRepeats: true },
      ]),
    decimalMark:
      answered("decimalMark", t("decimalMark.done", { mark: choices.decimalMark ?? "" })) ??
      ask(
        Boolean(ambiguousCount),
        t("decimalMark.question", { text: ambiguousCount ?? "" }),
        [t("decimalMark.point"), { decimalMark: "." }],
        [t("decimalMark.comma"), { decimalMark: "," }],
      ),
    sumRows:
      answered("sumRows", t("sumRows.done", { answer: choices.sumRows ?? "" })) ??
      ask(
        sumRows > 0,
        t("sumRows.question", { count: sumRows }),
        [t("sumRows.skip"), { sumRows: "skip" }],
        [t("sumRows.count"), { sumRows: "count" }],
      ),
    unreadUnits: summary && askOfUnreadUnits(summary),
    takeAllDetails:
      answered("takeAllDetails", t("takeAllDetails.done")) ??
      ask(
        keptSkus + unsureSkus > 0,
        t(unsureSkus > 0 ? "takeAllDetails.unsure" : "takeAllDetails.kept", { count: keptSkus + unsureSkus }),
        [t("takeAllDetails.yes"), { takeAllDetails: true }],
      ),
  };
}
