import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import { ROLES, type Role } from "@/lib/stock/membership";

const TONES: Record<Role, Tone> = { owner: "accent", staff: "info", viewer: "neutral" };

export function RoleBadge({ role }: { role: Role }): ReactNode {
  return <Badge tone={TONES[role]}>{useTranslations("team.roles")(role)}</Badge>;
}

/** A form's `role` field. */
export function RoleChoice({ initial }: { initial: Role }): ReactNode {
  const t = useTranslations("team");
  return (
    <fieldset className="grid gap-2">
      <legend className="mb-1.5 font-medium text-[13px]">{t("role")}</legend>
      {ROLES.map((role) => (
        <label
          key={role}
          className="flex cursor-pointer gap-2.5 rounded-lg border px-3 py-2.5 has-checked:border-accent has-checked:bg-accent-soft"
        >
          <input
            type="radio"
            name="role"
            value={role}
            defaultChecked={role === initial}
            className="mt-0.5 size-4 shrink-0"
          />
          <span className="grid">
            <span className="font-medium">{t(`roles.${role}`)}</span>
            <span className="text-[13px] text-muted">{t(`roleHelp.${role}`)}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
