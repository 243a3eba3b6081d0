import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { Notice } from "../ui/notice";

type Trouble = "insecure" | "denied" | "noCamera" | "failed";

function troubleOf(error: unknown): Trouble {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "NotAllowedError") return "denied";
  return name === "NotFoundError" ? "noCamera" : "failed";
}

/** Films for as long as it is rendered. The reader and its WebAssembly are fetched only now. */
export function CameraView({ onScan }: { onScan: (text: string) => void }): ReactNode {
  const t = useTranslations("scan");
  const video = useRef<HTMLVideoElement>(null);
  const [trouble, setTrouble] = useState<Trouble | null>(window.isSecureContext ? null : "insecure");
  const scanned = useEffectEvent(onScan);

  useEffect(() => {
    const screen = video.current;
    if (!screen) return;
    const stop = new AbortController();
    import("./watch-camera")
      .then(({ watchCamera }) => watchCamera(screen, scanned, stop.signal))
      .catch((error: unknown) => stop.signal.aborted || setTrouble(troubleOf(error)));
    return () => stop.abort();
  }, []);

  if (trouble) return <Notice tone="warn">{t(`trouble.${trouble}`)}</Notice>;
  return (
    <figure className="grid gap-1">
      <video ref={video} muted playsInline className="h-40 w-full max-w-md rounded-lg bg-sunken object-cover" />
      <figcaption className="text-muted text-xs">{t("cameraHint")}</figcaption>
    </figure>
  );
}
