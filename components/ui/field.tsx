import clsx from "clsx";
import { cloneElement, type HTMLAttributes, type ReactElement, type ReactNode, useId } from "react";

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  /** Takes the hint's place, and marks the control invalid. */
  error?: ReactNode;
  className?: string;
  /** One `Input` or `Select`. */
  children: ReactElement<HTMLAttributes<HTMLElement>>;
}

export function Field({ label, hint, error, className, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error || hint;
  return (
    <div className={clsx("grid content-start gap-1.5", className)}>
      <label htmlFor={id} className="font-medium text-[13px]">
        {label}
      </label>
      {cloneElement(children, {
        id,
        "aria-invalid": error ? true : undefined,
        "aria-describedby": note ? `${id}-note` : undefined,
      })}
      {note && (
        <p
          id={`${id}-note`}
          role={error ? "alert" : undefined}
          className={clsx("text-xs", error ? "text-bad" : "text-muted")}
        >
          {note}
        </p>
      )}
    </div>
  );
}
