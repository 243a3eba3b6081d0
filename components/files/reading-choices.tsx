import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import type { Layout } from "@/lib/stock/imports";
import { COLUMN_ROLES, type ColumnRole, ENCODINGS, type ImportMode, MULTIPLE_ROLES } from "@/lib/stock/imports/options";
import type { Choices } from "./use-upload";

interface ReadingChoicesProps {
  layout: Layout | undefined;
  mode: ImportMode;
  choices: Choices;
  askEncoding: boolean;
  disabled: boolean;
  onChange: (choices: Choices) => void;
}

function useRoleName(mode: ImportMode): (role: ColumnRole) => string {
  const t = useTranslations("files.role");
  return (role) => t(role === "quantity" && mode === "add" ? "received" : role);
}

/** Shows how the file was read, and lets the seller say otherwise. */
export function ReadingChoices({ isStuck, ...props }: ReadingChoicesProps & { isStuck: boolean }): ReactNode {
  const t = useTranslations("files");
  const roleName = useRoleName(props.mode);
  const [isAsked, setAsked] = useState(false);
  const { layout, choices, disabled } = props;
  if (!layout || isStuck || (!disabled && (isAsked || choices.columns || choices.sheet || choices.encoding)))
    return <Pickers {...props} />;

  const headersOf = (role: ColumnRole): string =>
    layout.columns[role].map((at) => layout.headers[at] || t("reading.unnamed", { number: at + 1 })).join(" + ");
  const facts = [
    ...(layout.sheets.length > 1 ? [[t("reading.sheet"), layout.sheet]] : []),
    ...COLUMN_ROLES.map((role) => [roleName(role), headersOf(role)]),
  ];
  return (
    <section aria-label={t("reading.title")} className="flex flex-wrap items-center gap-3 border-t px-4 py-3">
      <dl className="flex min-w-48 flex-1 flex-wrap gap-x-8 gap-y-2">
        {facts
          .filter(([, value]) => value)
          .map(([name, value]) => (
            <div key={name}>
              <dt className="text-muted text-xs">{name}</dt>
              <dd className="wrap-anywhere">{value}</dd>
            </div>
          ))}
      </dl>
      {!disabled && (
        <Button size="sm" onClick={() => setAsked(true)}>
          {t("reading.change")}
        </Button>
      )}
    </section>
  );
}

function Pickers({ layout, mode, choices, askEncoding, onChange }: ReadingChoicesProps): ReactNode {
  const t = useTranslations("files");
  const roleName = useRoleName(mode);
  // Columns that were picked in one sheet or encoding say nothing of another.
  const { columns, ...options } = choices;
  return (
    <fieldset aria-label={t("reading.title")} className="grid min-w-0 grid-cols-2 gap-3 border-t p-4 md:grid-cols-3">
      {askEncoding && (
        <Field label={t("reading.encoding")} className="col-span-full max-w-80">
          <Select
            value={choices.encoding ?? ENCODINGS[0]}
            onChange={({ target }) => onChange({ ...options, encoding: target.value })}
          >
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
            onChange={({ target }) => onChange({ ...options, sheet: target.value })}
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
        COLUMN_ROLES.filter((role) => role !== "current" || mode === "set").map((role) => (
          <ColumnPicker
            key={role}
            columnRole={role}
            label={roleName(role)}
            headers={layout.headers}
            positions={columns?.[role] ?? layout.columns[role]}
            onChange={(positions) => onChange({ ...choices, columns: { ...columns, [role]: positions } })}
          />
        ))}
    </fieldset>
  );
}

interface ColumnPickerProps {
  columnRole: ColumnRole;
  label: string;
  headers: string[];
  positions: number[];
  onChange: (positions: number[]) => void;
}

function ColumnPicker({ columnRole, label, headers, positions, onChange }: ColumnPickerProps): ReactNode {
  const t = useTranslations("files");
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
      {columnRole === "quantity" && positions.length === 0 && (
        <button type="button" className="link justify-self-start text-muted text-xs" onClick={() => onChange([])}>
          {t("reading.noCounts")}
        </button>
      )}
    </div>
  );
}
