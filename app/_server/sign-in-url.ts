/** The sign-in page, which afterwards leads on to `path`: the request's own, as the server passes it on. */
export function signInUrl(path: string | null): string {
  const next = pageToReturnTo(path);
  return next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`;
}

/** Only a shop's page, so that a link cannot send someone who signs in to another site. */
export function pageToReturnTo(path: unknown): string {
  if (typeof path !== "string" || !path.startsWith("/shops/")) return "/";
  const { pathname, searchParams } = new URL(path, "http://stockade.invalid");
  if (!/^\/shops\/\d+(\/|$)/.test(pathname)) return "/";
  // Next adds it to its own requests.
  searchParams.delete("_rsc");
  return searchParams.size > 0 ? `${pathname}?${searchParams}` : pathname;
}
