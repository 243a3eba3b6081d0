import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SkuLink } from "@/components/shell/links";
import { describeProblem, nameRecord, type Problems } from "@/lib/stock/views/sync";

export function ProblemList({ problems, problemCount }: Problems): ReactNode {
  const t = useTranslations("sync");
  const more = problemCount - problems.length;
  return (
    <ul className="wrap-anywhere grid gap-1">
      {problems.map((problem) => (
        <li key={JSON.stringify(problem)}>
          {"sku" in problem ? (
            <SkuLink code={problem.sku} />
          ) : (
            <span className="font-medium">{nameRecord(t, problem)}</span>
          )}{" "}
          <span className="ml-1">{describeProblem(t, problem)}</span>
        </li>
      ))}
      {more > 0 && <li className="text-muted">{t("more", { count: more })}</li>}
    </ul>
  );
}
