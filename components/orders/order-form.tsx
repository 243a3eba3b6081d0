import { useTranslations } from "next-intl";
import { type ComponentProps, createContext, Fragment, type ReactNode, use, useState } from "react";
import { WriteForm } from "@/components/data/write-form";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { OrderResult } from "@/lib/stock/results";
import type { OrderStory } from "@/lib/stock/views/orders";
import { Timeline } from "./timeline";

const WhatChanged = createContext<ReactNode>(null);

interface AsSeenProps {
  story: OrderStory;
  /** Whether the task could be opened on the order as it is now. */
  isOffered: boolean;
  onClose: () => void;
  children: (seen: OrderStory) => ReactNode;
}

/** Gives a dialog the order as it was on opening, until the seller has been shown what changed and starts again. */
export function AsSeen({ story, isOffered, onClose, children }: AsSeenProps): ReactNode {
  const t = useTranslations("orders.changed");
  const [seen, setSeen] = useState(story);
  const isNewer = story.order.version !== seen.order.version;
  const since = story.steps.slice(Math.max(seen.earlierSteps + seen.steps.length - story.earlierSteps, 0));
  const notice = (
    <Notice tone="warn">
      <div className="grid justify-items-start gap-3">
        {t("refused")}
        {since.length > 0 && (
          <div className="w-full rounded-md bg-surface p-3 text-ink">
            <Timeline order={story.order} steps={since} earlierSteps={0} />
          </div>
        )}
        <Button size="sm" className="text-ink" disabled={!isNewer} onClick={isOffered ? () => setSeen(story) : onClose}>
          {t(isOffered ? "startAgain" : "seeOrder")}
        </Button>
      </div>
    </Notice>
  );
  // Stock goes on moving under an order that stands still.
  const shown = isNewer ? seen : story;
  return (
    <WhatChanged value={notice}>
      <Fragment key={seen.order.version}>{children(shown)}</Fragment>
    </WhatChanged>
  );
}

/** A form within `AsSeen`, whose input has the seen order's version as `expectedVersion`. */
export function OrderForm<Input, Sent extends Input>({
  children,
  disabled,
  explained,
  ...props
}: ComponentProps<typeof WriteForm<Input, Sent, OrderResult>>): ReactNode {
  const whatChanged = use(WhatChanged);
  const isStale = props.action.refusal?.code === "stale_order";
  return (
    <WriteForm {...props} disabled={disabled || isStale} explained={explained || isStale}>
      {children}
      {isStale && whatChanged}
    </WriteForm>
  );
}
