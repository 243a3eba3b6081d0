import { setFlagsFromString } from "node:v8";

/** As a percentage of the live heap. Collecting more often costs time, so it is tight only while a file is held. */
const GARBAGE_PERCENT = { usual: 100, tight: 40 };

/** Where memory is plentiful V8 lets garbage grow to three times the live heap: hundreds of megabytes in one import. */
export function limitGarbage(limit: keyof typeof GARBAGE_PERCENT): void {
  setFlagsFromString(`--heap-growing-percent=${GARBAGE_PERCENT[limit]}`);
}

/** A rush looks to V8 as if requests lived long. It would make them in the old heap, where they cost a third more. */
export function keepGarbageYoung(): void {
  setFlagsFromString("--no-allocation-site-pretenuring");
}
