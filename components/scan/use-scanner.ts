// The one listener for a scanner's keys. A scan is taken out of whatever had the focus, and never presses anything.

import { useTranslations } from "next-intl";
import { type RefObject, useEffect, useEffectEvent } from "react";
import { useToast } from "@/components/ui/toast";
import { SEPARATOR } from "@/lib/stock/codes/gs1";
import { asPrinted } from "@/lib/stock/codes/keyboard-layout";
import { type FieldState, fill, restore, stateOf, takesNumbers, takesText } from "./fields";
import { PAUSE_MS, SCANNER_GAP_MS, type Stroke, startOfScan, textOf } from "./pace";
import { signalScan } from "./signal";

/** More than any symbol that names a product holds. */
const MAX_STROKES = 1_000;

interface Taker {
  /** Where keys go that no other field wants. */
  field: RefObject<HTMLInputElement | null>;
  /** `target` had the focus. */
  onScan: (text: string, target: Element) => void;
  /** Without it, a scan is taken wherever the focus is. */
  takesFrom?: (target: Element) => boolean;
}

/** The last is on top. */
const takers: Required<Taker>[] = [];

/** Gets every scan for as long as it is mounted, unless something mounted later does. */
export function useScans({ field, onScan, takesFrom }: Taker): void {
  const take = useEffectEvent(onScan);
  const wants = useEffectEvent((target: Element) => takesFrom?.(target) ?? true);
  useEffect(() => {
    const taker = { field, onScan: take, takesFrom: wants };
    takers.push(taker);
    return () => void takers.splice(takers.indexOf(taker), 1);
  }, [field]);
}

/** Once, around all of a shop's screens. */
export function useScanner(): void {
  const t = useTranslations("scan");
  const toast = useToast();
  const refuse = useEffectEvent((text: string) => {
    signalScan(false);
    toast(t("notHere", { text: asPrinted(text) }), "bad");
  });
  useEffect(() => {
    const onKeyDown = followKeys(refuse);
    window.addEventListener("keydown", onKeyDown, true);
    return () => window.removeEventListener("keydown", onKeyDown, true);
  }, []);
}

function followKeys(refuse: (text: string) => void): (event: KeyboardEvent) => void {
  let strokes: (Stroke & { before: FieldState | undefined })[] = [];
  let endedAtMs = Number.NEGATIVE_INFINITY;

  function type(event: KeyboardEvent, text: string, target: Element, field?: HTMLInputElement | null): void {
    const isQuick = event.timeStamp - (strokes.at(-1)?.atMs ?? Number.NEGATIVE_INFINITY) < SCANNER_GAP_MS;
    if (!takesText(target) && text.trim() && field && canReach(field, target)) {
      field.focus();
      field.select();
    }
    // A space would press the button that has the focus.
    if (isQuick && (text === SEPARATOR || (text === " " && !takesText(target)))) swallow(event);
    if (strokes.length < MAX_STROKES)
      strokes.push({ text, atMs: event.timeStamp, before: stateOf(document.activeElement) });
  }

  function end(event: KeyboardEvent, target: Element, taker: Taker | undefined): void {
    const typed = strokes.splice(0);
    const sinceMs = event.timeStamp - endedAtMs;
    // Some scanners end with two keys.
    if (typed.length === 0 && sinceMs >= 0 && sinceMs < SCANNER_GAP_MS) return void swallow(event);
    const start = startOfScan(typed, event.timeStamp, takesNumbers(target));
    if (start === undefined) return;
    endedAtMs = event.timeStamp;
    // A code or a search is filled in by scanning it, and a list of barcodes is added to.
    if (!taker && takesText(target) && !takesNumbers(target)) {
      const before = typed[start]?.before;
      if (before && target.matches("[data-lists-scans]"))
        fill(before.field, [before.value.trim(), asPrinted(textOf(typed.slice(start)))].filter(Boolean).join(", "));
      if (event.key === "Enter" && target.closest("form")) swallow(event);
      return;
    }
    swallow(event);
    const scanned = typed.slice(target === taker?.field.current ? 0 : start);
    const touched = new Map(scanned.toReversed().map(({ before }) => [before?.field, before]));
    for (const state of touched.values()) if (state) restore(state);
    if (!taker) return void refuse(textOf(scanned));
    // Or the next quantity that is typed would join, or replace, this one.
    if (target.matches("[inputmode=numeric]")) taker.field.current?.focus({ preventScroll: true });
    taker.onScan(textOf(scanned), target);
  }

  return (event) => {
    const { target, key = "", timeStamp } = event;
    if (!(target instanceof Element) || ["Shift", "Control", "Alt", "AltGraph", "CapsLock"].includes(key)) return;
    if (timeStamp - (strokes.at(-1)?.atMs ?? 0) >= PAUSE_MS) strokes = [];
    const top = takers.at(-1);
    const taker = top?.takesFrom(target) ? top : undefined;
    const text = textOfKey(event);
    if (event.isComposing || event.repeat || target.matches("[type=password]")) strokes = [];
    else if (text === "\n") end(event, target, taker);
    else if (text === undefined) strokes = [];
    else type(event, text, target, taker?.field.current);
  };
}

/** A line break for each key that can end a scan. */
function textOfKey(event: KeyboardEvent): string | undefined {
  const { key = "", code, ctrlKey, metaKey, altKey, shiftKey } = event;
  // A scanner sends GS1's separator as Ctrl+]. Windows reports AltGr as Ctrl and Alt.
  if (ctrlKey && !altKey) return { BracketRight: SEPARATOR, KeyJ: "\n" }[code];
  if (metaKey || (altKey && !ctrlKey)) return undefined;
  if (key === "Enter" || (key === "Tab" && !shiftKey)) return "\n";
  return key.length === 1 ? key : undefined;
}

function canReach(field: HTMLElement, from: Element): boolean {
  return from.closest("[role=dialog], [role=menu], [role=listbox]")?.contains(field) ?? true;
}

function swallow(event: KeyboardEvent): void {
  event.preventDefault();
  event.stopPropagation();
}
