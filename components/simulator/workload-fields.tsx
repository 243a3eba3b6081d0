import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { MAX_TRIES, WORKLOAD_RANGES, type Workload } from "@/lib/stock/simulation";

type Setting = keyof Workload;

export interface WorkloadDraft<Name extends Setting> {
  fields: { name: Name; text: string; problem: "range" | "tries" | undefined }[];
  /** Undefined while any field has a problem. */
  values: Pick<Workload, Name> | undefined;
  change: (changes: Partial<Record<Setting, string | number>>) => void;
}

export type TypedWorkload = Record<Setting, string | number>;

export function useWorkloadDraft<Name extends Setting>(names: Name[], initial: Workload): WorkloadDraft<Name> {
  return workloadDraft(names, ...useState<TypedWorkload>(initial));
}

export function workloadDraft<Name extends Setting>(
  names: Name[],
  typed: TypedWorkload,
  setTyped: (typed: TypedWorkload) => void,
): WorkloadDraft<Name> {
  const numberIn = (name: Setting): number => (typed[name] === "" ? Number.NaN : Number(typed[name]));
  const inRange = (name: Setting): boolean => {
    const value = numberIn(name);
    return Number.isInteger(value) && value >= WORKLOAD_RANGES[name].min && value <= WORKLOAD_RANGES[name].max;
  };
  const tooManyTries = inRange("buyers") && numberIn("buyers") * numberIn("attempts") > MAX_TRIES;

  const fields: WorkloadDraft<Name>["fields"] = names.map((name) => ({
    name,
    text: `${typed[name]}`,
    problem: !inRange(name) ? "range" : name === "attempts" && tooManyTries ? "tries" : undefined,
  }));
  const values = Object.fromEntries(names.map((name) => [name, numberIn(name)])) as Pick<Workload, Name>;
  return {
    fields,
    values: fields.some(({ problem }) => problem) ? undefined : values,
    change: (changes) => setTyped({ ...typed, ...changes }),
  };
}

export function WorkloadFields<Name extends Setting>({ draft }: { draft: WorkloadDraft<Name> }): ReactNode {
  const t = useTranslations("simulator");
  return draft.fields.map(({ name, text, problem }) => (
    <Field
      key={name}
      label={t(`settings.${name as Setting}`)}
      error={problem && t(`problems.${problem}`, { ...WORKLOAD_RANGES[name], tries: MAX_TRIES })}
    >
      <Input
        type="number"
        required
        {...WORKLOAD_RANGES[name]}
        className="tabular-nums"
        value={text}
        onChange={(event) => draft.change({ [name]: event.target.value })}
      />
    </Field>
  ));
}
