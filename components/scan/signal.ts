let audio: AudioContext | undefined;

/** Whoever scans is looking at the shelf: a short high tone for a scan that counted, a long low one otherwise. */
export function signalScan(counted: boolean): void {
  navigator.vibrate?.(counted ? 30 : [120, 60, 120]);
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: counted ? 1320 : 220, type: counted ? "sine" : "square" });
  tone.connect(new GainNode(audio, { gain: 0.1 })).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + (counted ? 0.06 : 0.35));
}
