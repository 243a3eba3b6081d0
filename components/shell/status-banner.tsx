import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect } from "react";
import { useRead } from "@/components/data/use-read";
import { Notice } from "@/components/ui/notice";
import type { Role } from "@/lib/stock/membership";
import { useShop } from "./shop";

const POLL_MS = 2_000;

/** Says what is wrong between this page and the stock, and goes away once it is right again. */
export function StatusBanner(): ReactNode {
  const t = useTranslations();
  const shownRole = useShop().role;
  const { data, refusal } = useRead<{ redisMs: number | null; mysqlMs: number | null; role: Role }>(
    "health",
    {},
    { pollMs: POLL_MS },
  );
  const router = useRouter();
  // A new role has other controls.
  const roleChanged = (data?.role ?? shownRole) !== shownRole;
  useEffect(() => {
    if (roleChanged) router.refresh();
  }, [roleChanged, router]);
  const className = "sticky top-2 z-30 shadow-card";

  if (refusal && refusal.code !== "unavailable") {
    // In another tab, so that what is typed in this one can still be saved.
    const signIn = (
      <a href="/sign-in" target="_blank" rel="noopener" className="font-medium underline">
        {t("auth.signIn")}
      </a>
    );
    return (
      <Notice tone="warn" className={className} action={signIn}>
        {t(refusal.code === "unauthorized" ? "shell.status.signedOut" : "shell.status.removed")}
      </Notice>
    );
  }

  const [redisDown, mysqlDown] = [data?.redisMs === null, data?.mysqlMs === null];
  if (!refusal && !redisDown && !mysqlDown) return null;
  const storeDown = redisDown && mysqlDown ? "bothDown" : redisDown ? "redisDown" : "mysqlDown";
  return (
    <Notice tone={refusal ? "warn" : "bad"} className={className}>
      {t(`shell.status.${refusal ? "offline" : storeDown}`)}
    </Notice>
  );
}
