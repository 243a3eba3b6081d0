import { BloomFilter } from "bloomfilter";

const FIRST_CAPACITY = 2_000;
/** One new text in about 10,000 then passes for a known one in a full filter. */
const BITS_PER_TEXT = 20;
/** Small filters are many and cost little, so they are made to err for one text in 500,000. */
const SMALL = { texts: 1_000_000, bitsPerText: 32 };
const HASHES = 10;

/** Texts at a few bytes each, in Bloom filters. One cannot grow, so a full one is followed by a larger. */
export class BloomSet {
  /** The newest first. */
  private readonly filters: BloomFilter[] = [];
  private count = 0;
  private capacity = 0;
  bytes = 0;

  /** Texts of another `kind` are other texts. */
  add(text: string, kind = 0): void {
    if (this.count === this.capacity) {
      const growth = Math.max(3 * this.capacity, FIRST_CAPACITY);
      const bits = growth * (growth < SMALL.texts ? SMALL.bitsPerText : BITS_PER_TEXT);
      this.filters.unshift(new BloomFilter(bits, HASHES));
      this.bytes += bits / 8;
      this.capacity += growth;
    }
    this.count += 1;
    this.filters[0]?.add(keyOf(text, kind));
  }

  /** Never true of a text that was added. */
  lacks(text: string, kind = 0): boolean {
    const key = keyOf(text, kind);
    return !this.filters.some((filter) => filter.test(key));
  }
}

/** The kind goes last, where it also stirs in the text's last character, which the library's hash spreads poorly. */
function keyOf(text: string, kind: number): string {
  return `${text}\n${kind}`;
}
