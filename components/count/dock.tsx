import { useTranslations } from "next-intl";
import type { ReactNode } from "react";

/** Keeps the next step within a thumb's reach, however long the list. */
export function Dock({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations("inventory.save");
  return (
    <section
      aria-label={t("bar")}
      className="sticky bottom-3 z-20 flex flex-wrap items-center gap-2 rounded-xl border border-line-strong bg-surface p-2.5 shadow-float"
    >
      {children}
    </section>
  );
}
