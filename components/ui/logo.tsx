import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <span className="inline-flex items-center gap-2 font-semibold text-[17px] tracking-tight">
      <svg viewBox="6 6 20 20" aria-hidden="true" className="size-5">
        <path d="M6.5 25V14L9 11l2.5 3v11zm14 0V14l2.5-3 2.5 3v11z" fill="currentColor" />
        <path d="M13.5 25V9.5l2.5-3 2.5 3V25z" className="fill-brass" />
      </svg>
      Stockade
    </span>
  );
}
