import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import type { Findings } from "@/lib/stock/imports";
import { type Choices, problemOf, type Upload } from "./use-upload";

interface QuestionsProps {
  upload: Upload;
  findings: Findings | undefined;
  onChange: (choices: Choices) => void;
}

interface Question {
  option: keyof Choices;
  /** Absent where the file does not raise it. */
  text: string | undefined;
  answers: [label: string, choice: Choices][];
  /** What the answer that was given does. */
  done: string;
}

/** What only the seller can say about rows that are refused until then. */
export function Questions({ upload: { choices, refusal }, findings, onChange }: QuestionsProps): ReactNode {
  const t = useTranslations("files.ask");
  const { repeatedRows = 0, codelessRows = 0, ambiguousCount } = findings ?? {};
  const lacksCodes = codelessRows > 0 || problemOf(refusal)?.kind === "no_sku_column";
  const questions: Question[] = [
    {
      option: "makeCodes",
      text: lacksCodes ? t("makeCodes.question", { count: codelessRows }) : undefined,
      answers: [[t("makeCodes.yes"), { makeCodes: true }]],
      done: t("makeCodes.done"),
    },
    {
      option: "addRepeats",
      text: repeatedRows > 0 ? t("addRepeats.question", { count: repeatedRows }) : undefined,
      answers: [[t("addRepeats.yes"), { addRepeats: true }]],
      done: t("addRepeats.done"),
    },
    {
      option: "decimalMark",
      text: ambiguousCount ? t("decimalMark.question", { text: ambiguousCount }) : undefined,
      answers: [
        [t("decimalMark.point"), { decimalMark: "." }],
        [t("decimalMark.comma"), { decimalMark: "," }],
      ],
      done: t("decimalMark.done", { mark: choices.decimalMark ?? "" }),
    },
  ];
  const raised = questions.filter(({ option, text }) => text || choices[option]);
  if (raised.length === 0) return null;

  return (
    <Card role="group" aria-label={t("label")} className="divide-y">
      {raised.map(({ option, text, answers, done }) => {
        const offered: Question["answers"] = choices[option] ? [[t("undo"), { [option]: undefined }]] : answers;
        return (
          <div key={option} className="flex flex-wrap items-center gap-2 px-4 py-3">
            <p className="wrap-anywhere min-w-56 flex-1">{choices[option] ? done : text}</p>
            {offered.map(([label, choice]) => (
              <Button key={label} size="sm" onClick={() => onChange({ ...choices, ...choice })}>
                {label}
              </Button>
            ))}
          </div>
        );
      })}
    </Card>
  );
}
