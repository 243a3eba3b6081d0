import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import type { LinkEnd } from "@/lib/stock/access/membership";
import { Gate } from "./gate";

/** The page behind a one-time link that opens nothing. */
export function DeadLink({ why }: { why: LinkEnd | "signInLink" | "ownerExists" | "unknown" }): ReactNode {
  const t = useTranslations();
  return (
    <Gate title={t("auth.linkInvalid")} description={t(`refusals.link.${why}`)}>
      <ButtonLink href="/sign-in" variant="primary" className="w-full">
        {t("auth.signIn")}
      </ButtonLink>
    </Gate>
  );
}
