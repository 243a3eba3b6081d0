import type { Download } from "@/lib/files/write-table";

/** Streams a file to the browser. If its source fails midway, the connection breaks and so does the download. */
export function downloadResponse({ fileName, contentType, bytes }: Download): Response {
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = await bytes.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    async cancel() {
      await bytes.return(undefined);
    },
  });
  return new Response(body, {
    headers: {
      "Content-Type": contentType,
      "Content-Disposition": `attachment; filename="${fileName}"`,
      "Cache-Control": "no-store",
    },
  });
}
