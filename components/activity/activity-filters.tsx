import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { useHydrated } from "@/components/ui/use-hydrated";
import { useWording } from "@/components/wording/use-wording";
import { type Actor, LEDGER_KINDS, REASONS } from "@/lib/stock/records/ledger";
import { FIRST_LOCATIONS } from "@/lib/stock/records/location";
import { DayInput } from "./day-input";

const DEFINED_KINDS = ["define", "fill", "unfill"];

type Filter = Record<string, string | undefined>;

interface ActivityFiltersProps {
  filter: Filter;
  actors: Actor[];
  hasDefined: boolean;
  onChange: (changes: Filter) => void;
}

export function ActivityFilters({ filter, actors, hasDefined, onChange }: ActivityFiltersProps): ReactNode {
  const t = useTranslations("activity");
  const wording = useWording();
  const { everKept, nameOf } = useLocations();
  const hasLocations = everKept.length > FIRST_LOCATIONS.length || Boolean(filter.location);
  const hydrated = useHydrated();
  // A link may name someone who has changed nothing yet.
  const people = [...new Set(filter.actor ? [...actors, filter.actor as Actor] : actors)];
  const kinds = LEDGER_KINDS.filter((kind) => hasDefined || kind === filter.kind || !DEFINED_KINDS.includes(kind));

  function choice<Value extends string>(
    name: "actor" | "location" | "kind" | "reason",
    values: readonly Value[],
    wordFor: (value: Value) => string,
  ): ReactNode {
    return (
      <Field
        label={t(`filter.${name}`)}
        className={name === "actor" && !hasLocations ? "col-span-2 md:col-span-1" : undefined}
      >
        <Select
          disabled={!hydrated}
          value={filter[name] ?? ""}
          onChange={(event) => onChange({ [name]: event.target.value })}
        >
          <option value="">{t(`any.${name}`)}</option>
          {values.map((value) => (
            <option key={value} value={value}>
              {wordFor(value)}
            </option>
          ))}
        </Select>
      </Field>
    );
  }

  return (
    <div className="grid grid-cols-2 gap-3 border-b p-3 md:auto-cols-fr md:grid-flow-col md:grid-cols-none">
      {choice("actor", people, wording.actor)}
      {hasLocations && choice("location", everKept, nameOf)}
      {choice("kind", kinds, (kind) => (kind === "adjust" ? t("adjustments") : wording.kind(kind)))}
      {choice("reason", REASONS, wording.reason)}
      <Field label={t("filter.from")}>
        <DayInput at={filter.from} edge="start" onPick={(from) => onChange({ from })} />
      </Field>
      <Field label={t("filter.to")}>
        <DayInput at={filter.to} edge="end" onPick={(to) => onChange({ to })} />
      </Field>
    </div>
  );
}
