import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { CameraView } from "@/components/scan/camera-view";
import { Dialog } from "@/components/ui/dialog";

export function CameraDialog({ onScan, onClose }: { onScan: (text: string) => void; onClose: () => void }): ReactNode {
  const t = useTranslations("scan");
  return (
    <Dialog title={t("useCamera")} onClose={onClose}>
      <CameraView
        onScan={(text) => {
          onClose();
          onScan(text);
        }}
      />
    </Dialog>
  );
}
