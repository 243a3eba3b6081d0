// Choices that the server must know before it renders, so that a page never flashes in the wrong one.
export const THEME_COOKIE = "stockade_theme";
export const LAST_SHOP_COOKIE = "stockade_shop";

export function rememberChoice(name: string, value: string | number): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing over plain HTTP
  document.cookie = `${name}=${value}; path=/; max-age=31536000; samesite=lax`;
}
