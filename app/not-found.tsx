import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Gate } from "@/components/auth/gate";
import { ButtonLink } from "@/components/ui/button";

export default function NotFound(): ReactNode {
  const t = useTranslations("shell");
  return (
    <Gate title={t("notFound")} description={t("notFoundHelp")}>
      <ButtonLink href="/" variant="primary" className="w-full">
        {t("home")}
      </ButtonLink>
    </Gate>
  );
}
