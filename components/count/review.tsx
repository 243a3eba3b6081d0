import clsx from "clsx";
import { useFormatter, useTranslations } from "next-intl";
import { Fragment, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { firstOf } from "@/components/wording/first-of";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import type { AisleSku } from "@/lib/stock/views/aisle";
import { SkuName } from "./aisle-table";
import { countOf, questionOf, wasJustCounted } from "./counts";
import { Dock } from "./dock";
import { QuestionRow } from "./question-row";
import type { AisleCounting } from "./use-counts";

const MAX_CODES_NAMED = 8;

interface ReviewProps {
  counting: AisleCounting;
  listed: AisleSku[];
  sells: boolean;
  onBack: () => void;
}

/** The counts that differ or raise a question. Those that match are only numbered, and are saved too. */
export function Review({ counting, listed, sells, onBack }: ReviewProps): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { tallies, sent } = counting.sheet;
  const lines = tallies.map((tally) => {
    // What was sent may have been applied, and would then look stale.
    const sku = sent ? tally.sku : counting.now(tally.sku);
    const count = countOf(tally);
    const question = sent ? undefined : questionOf(tally, sku, sells);
    return { tally, sku, question, difference: count === undefined ? undefined : count - sku.units };
  });
  const shown = lines.filter(({ question, difference }) => question || difference !== 0);
  const questions = lines.filter(({ question }) => question).length;
  const uncounted = listed.map(counting.now).filter(({ key }) => !counting.sheet.byKey.has(key));
  const [missed, earlier] = [uncounted.filter((sku) => !wasJustCounted(sku)), uncounted.filter(wasJustCounted)];

  function discard(): void {
    if (window.confirm(t(sent ? "count.discardUnanswered" : "count.discard", { count: tallies.length })))
      counting.sheet.replace(undefined);
  }

  return (
    <>
      <Card>
        <CardHeader
          title={t("count.differ", { count: shown.length })}
          description={t("count.match", { count: lines.length - shown.length })}
        />
        {shown.length > 0 && (
          <Table label={t("count.differences")}>
            <thead>
              <tr>
                <Th className="w-full">{t("stock.sku")}</Th>
                <Th numeric>{t("count.expected")}</Th>
                <Th numeric>{t("count.counted")}</Th>
                <Th numeric>{t("count.difference")}</Th>
              </tr>
            </thead>
            <tbody>
              {shown.map(({ tally, sku, question, difference }) => (
                <Fragment key={sku.key}>
                  <Tr className={clsx(question && "bg-bad-soft/40")}>
                    <Td>
                      <SkuName sku={sku} />
                      <div className="wrap-anywhere text-muted text-xs">{sku.bin}</div>
                    </Td>
                    <Td numeric>{format.number(sku.units)}</Td>
                    <Td numeric className="max-w-24 truncate font-semibold">
                      {tally.text}
                    </Td>
                    <Td numeric className={(difference ?? 0) < 0 ? "text-bad" : "text-good"}>
                      {difference !== undefined && format.number(difference, { signDisplay: "exceptZero" })}
                    </Td>
                  </Tr>
                  {question && <QuestionRow {...{ question, tally, counting }} />}
                </Fragment>
              ))}
            </tbody>
          </Table>
        )}
      </Card>
      {missed.length > 0 && !sent && (
        <Notice>
          <div className="flex flex-wrap items-center gap-2">
            <p className="min-w-48 flex-1">
              {t("count.missed", { count: missed.length })} {codesOf(missed)}
            </p>
            <Button
              size="sm"
              className="text-ink"
              onClick={() => counting.put(...missed.map((sku) => ({ sku, text: "0" })))}
            >
              {t("count.zero", { count: missed.length })}
            </Button>
          </div>
        </Notice>
      )}
      {earlier.length > 0 && !sent && (
        <p className="wrap-anywhere px-1 text-[13px] text-muted">
          {t("count.countedEarlier", { count: earlier.length })} {codesOf(earlier)}
        </p>
      )}
      <Dock>
        {sent && !counting.saving && (
          <Notice tone="bad" className="w-full">
            {t("inventory.save.unanswered")}
          </Notice>
        )}
        {questions > 0 ? (
          <p className="w-full px-1.5 text-bad">{t("inventory.save.refused", { count: questions })}</p>
        ) : (
          counting.refusal?.code !== "unavailable" && <RefusalNotice refusal={counting.refusal} className="w-full" />
        )}
        <Button variant="ghost" className="mr-auto" disabled={counting.saving} onClick={discard}>
          {t("inventory.save.discard")}
        </Button>
        {!sent && <Button onClick={onBack}>{t("count.back")}</Button>}
        <Button
          variant="primary"
          busy={counting.saving}
          disabled={questions > 0 || counting.entry.busy}
          onClick={() => counting.save(tallies)}
        >
          {t(sent && !counting.saving ? "common.retry" : "common.save")}
        </Button>
      </Dock>
    </>
  );
}

function codesOf(skus: AisleSku[]): string {
  const codes = skus.map(({ code }) => code);
  return firstOf(codes, MAX_CODES_NAMED).join(", ");
}
