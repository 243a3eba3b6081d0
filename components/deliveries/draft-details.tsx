import { useTranslations } from "next-intl";
import { type ReactNode, useId } from "react";
import { useRead } from "@/components/data/use-read";
import { LocationSelect } from "@/components/locations/location-select";
import { useLocations } from "@/components/locations/use-locations";
import { Card, CardBody } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { MAX_NAME_CHARACTERS, MAX_NOTE_CHARACTERS } from "@/lib/stock/limits";
import { FIRST_LOCATIONS } from "@/lib/stock/records/location";
import type { DraftForm } from "./draft-form";

interface DraftDetailsProps {
  form: DraftForm;
  /** Says that the supplier is missing. */
  showsLack: boolean;
  onChange: (changes: Partial<DraftForm>) => void;
}

export function DraftDetails({ form, showsLack, onChange }: DraftDetailsProps): ReactNode {
  const t = useTranslations("deliveries");
  const listId = useId();
  const hasChoice = useLocations().all.length > FIRST_LOCATIONS.length;
  const { data } = useRead("suppliers", {}, { enabled: !form.from });
  const { from, to } = form;
  const bind = (field: "supplier" | "to" | "expectedAt" | "note") => ({
    value: form[field],
    onChange: (event: { target: { value: string } }) => onChange({ [field]: event.target.value }),
  });
  return (
    <Card>
      <CardBody className="grid grid-cols-1 gap-4 sm:grid-cols-2 xl:auto-cols-fr xl:grid-flow-col xl:grid-cols-none">
        {from ? (
          <Field label={t("from")}>
            <LocationSelect
              value={from}
              // Choosing the other end turns the transfer round.
              onChange={({ target }) => onChange({ from: target.value, to: target.value === to ? from : to })}
            />
          </Field>
        ) : (
          <Field label={t("supplier")} error={showsLack && t("error.supplier")}>
            <Input list={listId} autoComplete="off" maxLength={MAX_NAME_CHARACTERS} {...bind("supplier")} />
          </Field>
        )}
        {(from || hasChoice) && (
          <Field label={t("to")}>
            <LocationSelect except={from ?? undefined} {...bind("to")} />
          </Field>
        )}
        <Field label={t("expected")}>
          <Input type="date" max="9999-12-31" {...bind("expectedAt")} />
        </Field>
        <Field label={t("header.note")}>
          <Input autoComplete="off" maxLength={MAX_NOTE_CHARACTERS} {...bind("note")} />
        </Field>
      </CardBody>
      <datalist id={listId}>
        {data?.suppliers.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </Card>
  );
}
