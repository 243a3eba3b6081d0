import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { RadioCard } from "@/components/ui/radio-card";
import type { Tone } from "@/components/ui/tone";
import { ROLES, type Role } from "@/lib/stock/access/membership";

const TONES: Record<Role, Tone> = { owner: "accent", staff: "info", viewer: "neutral" };

export function RoleBadge({ role }: { role: Role }): ReactNode {
  return <Badge tone={TONES[role]}>{useTranslations("team.roles")(role)}</Badge>;
}

/** A form's `role` field. */
export function RoleChoice({ initial, onChoose }: { initial: Role; onChoose?: (role: Role) => void }): ReactNode {
  const t = useTranslations("team");
  return (
    <fieldset className="grid gap-2">
      <legend className="mb-1.5 font-medium text-[13px]">{t("role")}</legend>
      {ROLES.map((role) => (
        <RadioCard
          key={role}
          name="role"
          value={role}
          defaultChecked={role === initial}
          onChange={() => onChoose?.(role)}
          label={t(`roles.${role}`)}
          help={t(`roleHelp.${role}`)}
        />
      ))}
    </fieldset>
  );
}
