import { z } from "zod";
import { uploadRoute } from "@/app/_door/routes";
import { readLines } from "@/lib/services/deliveries/read-lines";

export const POST = uploadRoute(z.object({}), (context, seller, { request }) =>
  readLines(context, seller, {
    bytes: request.body ?? Buffer.alloc(0),
    declaredBytes: Number(request.headers.get("content-length")),
  }),
);
