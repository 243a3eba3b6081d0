import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Gate } from "./gate";

/** The page behind a one-time link that opens nothing. */
export function DeadLink(): ReactNode {
  const t = useTranslations();
  return (
    <Gate title={t("auth.linkInvalid")} description={t("refusals.link_invalid")}>
      <ButtonLink href="/sign-in" variant="primary" className="w-full">
        {t("auth.signIn")}
      </ButtonLink>
    </Gate>
  );
}
