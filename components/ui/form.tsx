import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { useHydrated } from "./use-hydrated";

type FormProps = Omit<ComponentProps<"form">, "onSubmit"> & {
  /** Gets the named fields. Unlike a form `action`, it leaves them as typed, for the case of a refusal. */
  onSubmit: (fields: Record<string, string>) => void;
};

export function Form({ onSubmit, className, children, ...props }: FormProps): ReactNode {
  const hydrated = useHydrated();
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>);
      }}
      {...props}
    >
      {/* Sent before its script has loaded, a form would put its fields, passwords too, in the URL. */}
      <fieldset disabled={!hydrated} className={clsx("grid min-w-0 gap-4 disabled:**:opacity-100!", className)}>
        {children}
      </fieldset>
    </form>
  );
}
