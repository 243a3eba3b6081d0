import { useTranslations } from "next-intl";
import { type KeyboardEvent, type ReactNode, type Ref, useEffect, useRef } from "react";
import { Button } from "@/components/ui/button";
import { DialogFooter } from "@/components/ui/dialog";
import { Form } from "@/components/ui/form";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import type { AccountRefusal } from "@/lib/stock/access/membership";
import type { Refusal } from "@/lib/stock/results";
import type { Action } from "./use-action";

type FieldOf<Value> = Value extends unknown ? keyof Value : never;
/** TypeScript lets a function's result have fields that nobody asked for, and so would miss a misspelt one. */
type NoOtherField<Sent, Input> =
  FieldOf<Sent> extends FieldOf<Input> ? unknown : { unknownField: Exclude<FieldOf<Sent>, FieldOf<Input>> };

interface WriteFormProps<Input, Sent, Outcome> {
  action: Action<Input, Outcome>;
  /** Makes the action's input from the named fields. Undefined sends nothing. */
  input: ((fields: Record<string, string>) => Sent | undefined) & NoInfer<NoOtherField<Sent, Input>>;
  /** `resent`: an earlier try got no answer, so a replay may be this form's own write. */
  onDone?: (outcome: Extract<Outcome, { ok: true }>, sent: Sent, resent: boolean) => void;
  submitLabel: string;
  variant?: "primary" | "secondary" | "danger";
  disabled?: boolean;
  /** The refusal is shown beside its field. */
  explained?: boolean;
  /** Enter in a field sends nothing: a scanner too slow to be told from typing ends with it too. */
  onlyByButton?: boolean;
  /** Gives it a dialog's footer. */
  onCancel?: () => void;
  cancelLabel?: string;
  ref?: Ref<HTMLFormElement>;
  children?: ReactNode;
}

/**
 * A form that writes. From sending until the outcome is known its fields are locked, and it sends only that request
 * again, so a lost answer cannot lead to a second write. A refusal goes as soon as a field is changed.
 */
export function WriteForm<Input, Sent extends Input, Outcome extends { ok: true } | Refusal | AccountRefusal>(
  props: WriteFormProps<Input, Sent, Outcome>,
): ReactNode {
  const { action, input, onDone, submitLabel, variant = "primary", disabled, explained, onCancel, cancelLabel } = props;
  const t = useTranslations("common");
  const inDoubt = action.unanswered !== undefined;
  const button = useRef<HTMLButtonElement>(null);
  const sentFrom = useRef<HTMLElement>(null);

  // A control that is disabled loses the focus.
  useEffect(() => {
    if (!action.pending) (inDoubt ? button : sentFrom).current?.focus();
  }, [action.pending, inDoubt]);

  async function submit(fields: Record<string, string>): Promise<void> {
    const sent = inDoubt ? (action.unanswered as Sent) : input(fields);
    if (sent === undefined) return;
    sentFrom.current = document.activeElement as HTMLElement | null;
    const outcome = await action.run(sent);
    if (outcome.ok) onDone?.(outcome as Extract<Outcome, { ok: true }>, sent, inDoubt);
  }

  const submitButton = (
    <Button
      ref={button}
      type="submit"
      variant={variant}
      className={variant === "secondary" ? "justify-self-start" : undefined}
      busy={action.pending}
      disabled={disabled}
    >
      {inDoubt ? t("retry") : submitLabel}
    </Button>
  );
  return (
    <Form
      ref={props.ref}
      onSubmit={submit}
      onChange={action.reset}
      onKeyDown={props.onlyByButton ? ignoreEnter : undefined}
    >
      <fieldset disabled={inDoubt || action.pending} className="grid min-w-0 gap-4 empty:hidden">
        {props.children}
      </fieldset>
      {!explained && <RefusalNotice refusal={action.refusal} />}
      {onCancel ? (
        <DialogFooter>
          {/* "Cancel" would promise that nothing has happened. */}
          <Button onClick={onCancel}>{inDoubt || action.pending ? t("close") : (cancelLabel ?? t("cancel"))}</Button>
          {submitButton}
        </DialogFooter>
      ) : (
        submitButton
      )}
    </Form>
  );
}

function ignoreEnter(event: KeyboardEvent): void {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
}
