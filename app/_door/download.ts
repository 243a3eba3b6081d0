import type { z } from "zod";
import type { Context } from "@/lib/services/context";
import { type Opened, streamDownload } from "@/lib/services/heavy/stream-download";
import type { Seller } from "@/lib/services/shops/membership";
import type { Role } from "@/lib/stock/access/membership";
import { type Handler, readRoute } from "./routes";

const NO_STORE = { "Cache-Control": "no-store" };

/** A route that streams a file to the browser, as heavy work. */
export function downloadRoute<Schema extends z.ZodType>(
  schema: Schema,
  open: (context: Context, seller: Seller, query: z.output<Schema>) => Opened | Promise<Opened>,
  role?: Role,
): Handler {
  return readRoute(
    schema,
    async (context, seller, query) => {
      const file = await streamDownload(context, seller, (paced) => open(context, paced, query));
      if (file.ok) {
        const name = `attachment; filename="${file.fileName}"`;
        return new Response(file.body, {
          headers: { ...NO_STORE, "Content-Type": file.contentType, "Content-Disposition": name },
        });
      }
      // A browser would save an ordinary answer as if it were the file.
      const isPassing = file.code === "busy" || file.code === "unavailable";
      return isPassing ? Response.json(file, { status: 503, headers: { ...NO_STORE, "Retry-After": "1" } }) : file;
    },
    role,
  );
}
