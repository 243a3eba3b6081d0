import { useEffect } from "react";

/** While `active`, asks before a reload, a link, the Back button or a control marked `data-leaves` leaves this page. */
export function useLeaveGuard(active: boolean, question: string): void {
  useEffect(() => {
    if (!active) return;
    const stays = (url: string): boolean =>
      new URL(url).pathname !== window.location.pathname && !window.confirm(question);

    function onClick(event: MouseEvent): void {
      const link = event.target instanceof Element ? event.target.closest<HTMLAnchorElement>("a, [data-leaves]") : null;
      const keepsPage =
        !link || link.target || link.hasAttribute("download") || event.ctrlKey || event.metaKey || event.shiftKey;
      if (keepsPage || !stays(link.href ?? window.location.origin)) return;
      event.preventDefault();
      event.stopPropagation();
    }

    function onNavigate(event: NavigateEvent): void {
      const { navigationType, cancelable, destination } = event;
      if (navigationType === "traverse" && cancelable && stays(destination.url)) event.preventDefault();
    }

    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
    document.addEventListener("click", onClick, { signal, capture: true });
    window.navigation?.addEventListener("navigate", onNavigate, { signal });
    return () => listening.abort();
  }, [active, question]);
}
