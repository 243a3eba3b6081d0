import clsx from "clsx";
import { CircleAlert, CircleCheck, Info } from "lucide-react";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./tone";

interface NoticeProps {
  tone?: Tone;
  action?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A message that stays on the page. */
export function Notice({ tone = "info", action, className, children }: NoticeProps): ReactNode {
  const alarming = tone === "bad" || tone === "warn";
  const Icon = alarming ? CircleAlert : tone === "good" ? CircleCheck : Info;
  return (
    <div
      role={alarming ? "alert" : "status"}
      className={clsx("flex items-start gap-2 rounded-lg px-3 py-2.5", TONES[tone], className)}
    >
      <Icon className="mt-0.5 size-4 shrink-0" />
      <div className="wrap-anywhere min-w-0 flex-1">{children}</div>
      {action}
    </div>
  );
}
