import { once } from "node:events";
import type { Download } from "../../files/formats/write-table";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import type { Asker, Paced } from "./heavy-work";
import type { Job } from "./job";

export type Opened = Download | Result<{ download: Download }>;
export type StreamedDownload = Omit<Download, "bytes"> & { body: ReadableStream<Uint8Array> };

/** Makes a file as heavy work, a part to a turn. While its reader is slow, it takes no turn. */
export function streamDownload<Who extends Asker>(
  { heavy }: Pick<Context, "heavy">,
  caller: Who,
  open: (paced: Paced<Who>) => Opened | Promise<Opened>,
): Promise<Result<StreamedDownload>> {
  return new Promise((answer, fail) => {
    async function send(paced: Paced<Who>, job: Job): Promise<Result<StreamedDownload>> {
      const opened = await job.inTurn(async () => open(paced));
      job.isStreaming = true;
      if ("ok" in opened && !opened.ok) return opened;
      const { bytes, ...file } = "ok" in opened ? opened.download : opened;
      const streamed = { ok: true as const, ...file, body: bodyOf(bytes, job) };
      answer(streamed);
      if (!job.stopping.signal.aborted) await once(job.stopping.signal, "abort");
      await bytes.return(undefined);
      return streamed;
    }
    heavy.admit(caller, send).then(answer, fail);
  });
}

/** If the source fails midway, the connection breaks and so does the download. */
function bodyOf(bytes: Download["bytes"], job: Job): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(controller) {
      try {
        const next = await job.inOwnTurn(() => bytes.next());
        if (!next.done) return controller.enqueue(next.value);
        controller.close();
      } catch (error) {
        controller.error(error);
      }
      job.stopping.abort();
    },
    cancel: () => job.stopping.abort(),
  });
}
