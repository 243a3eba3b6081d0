import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { COLUMN_ROLES, type ColumnRole, ENCODINGS, type Layout, MULTIPLE_ROLES } from "@/lib/stock/imports";
import type { Choices } from "./use-upload";

interface ReadingChoicesProps {
  layout: Layout | undefined;
  choices: Choices;
  askEncoding: boolean;
  disabled: boolean;
  onChange: (choices: Choices) => void;
}

/** Shows how the file was read, and lets the seller say otherwise. */
export function ReadingChoices({ layout, choices, askEncoding, disabled, onChange }: ReadingChoicesProps): ReactNode {
  const t = useTranslations("files");
  const { encoding } = choices;
  return (
    <fieldset
      aria-label={t("reading.title")}
      disabled={disabled}
      className="grid min-w-0 grid-cols-2 gap-3 border-t p-4 md:grid-cols-3 xl:grid-cols-6"
    >
      {askEncoding && (
        <Field label={t("reading.encoding")} className="col-span-full max-w-80">
          <Select value={encoding ?? ENCODINGS[0]} onChange={({ target }) => onChange({ encoding: target.value })}>
            {ENCODINGS.map((name) => (
              <option key={name} value={name}>
                {t(`encoding.${name}`)}
              </option>
            ))}
          </Select>
        </Field>
      )}
      {layout && layout.sheets.length > 1 && (
        <Field label={t("reading.sheet")} className="col-span-full max-w-80">
          <Select
            value={choices.sheet ?? layout.sheet ?? ""}
            onChange={({ target }) => onChange({ sheet: target.value })}
          >
            {layout.sheets.map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
      )}
      {layout &&
        COLUMN_ROLES.map((role) => (
          <ColumnPicker
            key={role}
            columnRole={role}
            headers={layout.headers}
            positions={choices.columns?.[role] ?? layout.columns[role]}
            onChange={(positions) => onChange({ ...choices, columns: { ...choices.columns, [role]: positions } })}
          />
        ))}
    </fieldset>
  );
}

interface ColumnPickerProps {
  columnRole: ColumnRole;
  headers: string[];
  positions: number[];
  onChange: (positions: number[]) => void;
}

function ColumnPicker({ columnRole, headers, positions, onChange }: ColumnPickerProps): ReactNode {
  const t = useTranslations("files");
  const label = t(`role.${columnRole}`);
  const isNeeded = columnRole === "sku" || columnRole === "quantity";
  const slots = MULTIPLE_ROLES.includes(columnRole) ? positions.length + 1 : 1;

  const [first, ...more] = Array.from({ length: slots }, (_, slot) => {
    const isSpare = slot > 0 && slot === positions.length;
    const blank = isSpare ? "more" : isNeeded && positions.length === 0 ? "choose" : "none";
    return (
      <Select
        key={slot}
        aria-label={slot > 0 ? t("reading.moreOf", { role: label, number: slot + 1 }) : undefined}
        className={isSpare ? "[&_select]:h-8 [&_select]:border-dashed [&_select]:text-muted [&_svg]:top-2" : undefined}
        value={positions[slot] ?? ""}
        onChange={({ target: { value } }) =>
          onChange([...new Set(positions.toSpliced(slot, 1, ...(value ? [Number(value)] : [])))])
        }
      >
        <option value="">{t(`reading.${blank}`)}</option>
        {[...headers.entries()].map(([at, header]) => (
          <option key={at} value={at}>
            {header || t("reading.unnamed", { number: at + 1 })}
          </option>
        ))}
      </Select>
    );
  });
  return (
    <div className="grid min-w-0 content-start gap-1.5">
      {first && <Field label={label}>{first}</Field>}
      {more}
    </div>
  );
}
