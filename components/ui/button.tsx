import clsx from "clsx";
import { LoaderCircle } from "lucide-react";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary: "bg-accent text-on-accent shadow-card hover:opacity-90",
  secondary: "border border-line-strong bg-surface shadow-card hover:bg-sunken",
  ghost: "text-muted hover:bg-ink/6 hover:text-ink",
  danger: "bg-bad text-on-accent shadow-card hover:opacity-90",
};

const SIZES = { md: "h-9 px-3.5", sm: "h-7 px-2.5 text-[13px]", icon: "size-8" };

interface Look {
  variant?: keyof typeof VARIANTS;
  /** An `icon` button needs an `aria-label`. */
  size?: keyof typeof SIZES;
  className?: string;
}

/** For what must look like a button and cannot be one, such as a download link. */
export function buttonClass({ variant = "secondary", size = "md", className }: Look = {}): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium",
    "disabled:pointer-events-none disabled:opacity-50 [&_svg]:size-4 [&_svg]:shrink-0",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

type ButtonProps = ComponentProps<"button"> & Look & { busy?: boolean };

export function Button({ variant, size, className, busy, disabled, children, ...props }: ButtonProps): ReactNode {
  return (
    <button type="button" className={buttonClass({ variant, size, className })} disabled={disabled || busy} {...props}>
      {busy && <LoaderCircle className="animate-spin" />}
      {children}
    </button>
  );
}

export function ButtonLink({ variant, size, className, ...props }: ComponentProps<typeof Link> & Look): ReactNode {
  return <Link className={buttonClass({ variant, size, className })} {...props} />;
}
