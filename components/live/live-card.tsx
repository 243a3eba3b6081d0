import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useRead } from "@/components/data/use-read";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { LiveDialog } from "./live-dialog";

/** The way back for a copy that was made live by mistake. */
export function LiveCard(): ReactNode {
  const t = useTranslations("live");
  const { data } = useRead("liveness");
  const [asking, setAsking] = useState(false);
  return (
    <>
      {data?.isLive && data.mayDecide && (
        <Card>
          <CardHeader title={t("card.title")} description={t("card.help")} />
          <CardBody>
            <Button onClick={() => setAsking(true)}>{t("off.open")}</Button>
          </CardBody>
        </Card>
      )}
      {asking && <LiveDialog isLive={false} onClose={() => setAsking(false)} />}
    </>
  );
}
