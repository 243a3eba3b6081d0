import { LogOut } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useSignOut } from "@/components/auth/use-sign-out";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { User } from "@/lib/stock/access/membership";
import { Preferences } from "./preferences";

export function AccountMenu({ user }: { user: User }): ReactNode {
  const t = useTranslations("shell");
  const { signOut, warning } = useSignOut(() => "/sign-in");
  const trigger = (
    <button type="button" className="flex items-center gap-2.5 rounded-md p-2 text-left hover:bg-rail-ink/6">
      <span className="sr-only">{t("account")}</span>
      <span
        aria-hidden
        className="grid size-7 shrink-0 place-items-center rounded-full bg-rail-ink/15 font-semibold text-xs uppercase"
      >
        {[...user.name][0]}
      </span>
      <span className="grid text-[13px] leading-tight">
        <span className="truncate font-medium">{user.name}</span>
        <span className="truncate text-rail-muted text-xs">{user.email}</span>
      </span>
    </button>
  );
  return (
    <>
      <Menu trigger={trigger} align="start">
        <Preferences />
        <MenuSeparator />
        <MenuItem data-leaves onSelect={signOut}>
          <LogOut />
          {t("signOut")}
        </MenuItem>
      </Menu>
      {warning}
    </>
  );
}
