import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect } from "react";
import { useRead } from "@/components/data/use-read";
import { Notice } from "@/components/ui/notice";
import { useShop } from "./shop";

const POLL_MS = 2_000;

/** Says what is wrong between this page and the stock, and goes away once it is right again. */
export function StatusBanner(): ReactNode {
  const t = useTranslations();
  const shownRole = useShop().role;
  const { data, refusal } = useRead("health", {}, { pollMs: POLL_MS });
  const router = useRouter();
  // A new role has other controls.
  const roleChanged = (data?.role ?? shownRole) !== shownRole;
  useEffect(() => {
    if (roleChanged) router.refresh();
  }, [roleChanged, router]);
  const className = "sticky top-2 z-30 shadow-card print:hidden";

  if (refusal && refusal.code !== "unavailable") {
    // In another tab, so that what is typed in this one can still be saved.
    const signIn = (
      <a href="/sign-in" target="_blank" rel="noopener" className="font-medium underline">
        {t("auth.signIn")}
      </a>
    );
    return (
      <Notice tone="warn" className={className} action={signIn}>
        {t(refusal.code === "unauthorized" ? "health.signedOut" : "health.removed")}
      </Notice>
    );
  }

  if (refusal) {
    return (
      <Notice tone="warn" className={className}>
        {t("health.offline")}
      </Notice>
    );
  }

  if (data?.isHomeAway && !data.cause) {
    return (
      <Notice tone="warn" className={className}>
        {t("health.homeAway")}
      </Notice>
    );
  }

  if (!data?.cause) return null;
  const bothAway = data.cause === "mysql_away" && data.redisMs === null;
  return (
    <Notice tone="bad" className={className}>
      {t("health.stopped", { cause: t(bothAway ? "health.bothAway" : `health.causes.${data.cause}`) })}
    </Notice>
  );
}
