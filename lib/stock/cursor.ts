import { z } from "zod";

export const SEQ_CURSOR_PATTERN = /^\d{1,15}$/;

/** For lists that run newest first: the `seq` of the last row of the page before. */
export const SeqCursor = z.string().regex(SEQ_CURSOR_PATTERN, "Must be a cursor that this list gave out");
