import { BarcodeDetector, prepareZXingModule } from "barcode-detector/ponyfill";
import { createSightings } from "./sightings";

const FRAME_PAUSE_MS = 100;

// The library would fetch this from a CDN. Its version in package.json must be the one that barcode-detector pins.
const WASM = new URL("zxing-wasm/reader/zxing_reader.wasm", import.meta.url);
const overrides = { locateFile: (): string => WASM.href };

/** The page crops the picture, and a barcode that is not in sight must not scan. */
function visiblePart(video: HTMLVideoElement, canvas: HTMLCanvasElement): HTMLCanvasElement {
  const { videoWidth, videoHeight, clientWidth, clientHeight } = video;
  const scale = Math.min(videoWidth / clientWidth, videoHeight / clientHeight);
  canvas.width = clientWidth * scale || 1;
  canvas.height = clientHeight * scale || 1;
  const [left, top] = [(canvas.width - videoWidth) / 2, (canvas.height - videoHeight) / 2];
  canvas.getContext("2d", { willReadFrequently: true })?.drawImage(video, left, top);
  return canvas;
}

/** Reports each barcode as it comes into view, until `stop`. */
export async function watchCamera(
  video: HTMLVideoElement,
  onScan: (text: string) => void,
  stop: AbortSignal,
): Promise<void> {
  prepareZXingModule({ overrides });
  const detector = new BarcodeDetector({
    formats: ["ean_13", "ean_8", "upc_a", "upc_e", "code_128", "code_39", "itf", "qr_code", "data_matrix"],
  });
  const stream = await navigator.mediaDevices.getUserMedia({
    video: { facingMode: "environment", width: { ideal: 1280 } },
  });
  try {
    video.srcObject = stream;
    await video.play();
    const canvas = document.createElement("canvas");
    const see = createSightings();
    while (!stop.aborted) {
      const found = await detector.detect(visiblePart(video, canvas));
      const text = see(found.map((barcode) => barcode.rawValue.trim()).filter(Boolean));
      if (text && !stop.aborted) onScan(text);
      await new Promise((resolve) => setTimeout(resolve, FRAME_PAUSE_MS));
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}
