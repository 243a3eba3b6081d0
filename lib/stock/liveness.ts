/** How an installation came to be a copy: by `stockade restore`, by other tools, or by someone's word. */
export const COPY_ORIGINS = ["restored", "copied", "declared"] as const;
export type CopyOrigin = (typeof COPY_ORIGINS)[number];
