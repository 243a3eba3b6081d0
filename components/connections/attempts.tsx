import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { Attempt } from "@/lib/stock/views/webhooks";

export function useOutcomeWording(): (attempt: Attempt) => string {
  const t = useTranslations("connections.webhooks.outcome");
  return ({ outcome, status, cause }) => t(outcome, { status: `${status}`, cause: `${cause}` });
}

export function Attempts({ attempts, url }: { attempts: Attempt[]; url: string }): ReactNode {
  const t = useTranslations("connections.webhooks");
  const wordOutcome = useOutcomeWording();
  return (
    <details className="text-[13px]">
      <summary className="w-fit cursor-pointer text-muted hover:text-ink">{t("attempts")}</summary>
      <div className="mt-2 overflow-clip rounded-lg border">
        <Table label={t("attemptsOf", { url })}>
          <thead>
            <tr>
              <Th>{t("when")}</Th>
              <Th>{t("result")}</Th>
              <Th numeric className="max-sm:pr-4">
                {t("events")}
              </Th>
              <Th numeric className="max-sm:hidden">
                {t("took")}
              </Th>
            </tr>
          </thead>
          <tbody>
            {attempts.map((attempt, index) => (
              <Tr key={index}>
                <Td className="max-sm:*:whitespace-normal">
                  <Time at={attempt.at} style="precise" />
                </Td>
                <Td className={attempt.outcome === "delivered" ? undefined : "text-bad"}>{wordOutcome(attempt)}</Td>
                <Td numeric className="max-sm:pr-4">
                  {attempt.events || t("aTest")}
                </Td>
                <Td numeric className="max-sm:hidden">
                  {t("ms", { ms: attempt.ms })}
                </Td>
              </Tr>
            ))}
          </tbody>
        </Table>
      </div>
    </details>
  );
}
