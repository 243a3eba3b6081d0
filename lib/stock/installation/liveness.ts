import { z } from "zod";

/** How an installation came to be a copy: by `stockade restore`, by other tools, or by someone's word. */
export const COPY_ORIGINS = ["restored", "copied", "declared"] as const;
export type CopyOrigin = (typeof COPY_ORIGINS)[number];

export interface Liveness {
  isLive: boolean;
  /** Null in an installation that has never been taken for a copy. */
  origin: CopyOrigin | null;
  /** When the backup was taken that it was restored from. */
  takenAt: string | null;
}

export interface LivenessView extends Liveness {
  /** Whether the person who is looking may say which it is. */
  mayDecide: boolean;
}

export const SetLive = z.strictObject({ isLive: z.boolean() });
export type SetLive = z.output<typeof SetLive>;
