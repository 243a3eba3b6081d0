const FIRST_CAPACITY = 2_000;
/** One new text in about 10,000 then passes for a known one in a full filter. */
const BITS_PER_TEXT = 20;
/** Small filters are many and cost little, so they are made to err for one text in 500,000. */
const SMALL = { texts: 1_000_000, bitsPerText: 32 };
const PROBES = 10;

/**
 * Texts at a few bytes each, in Bloom filters. One cannot grow, so a full one is followed by a larger. A text is hashed
 * once for all of them, where a library's filters would each hash it again, at a twentieth of a drop's speed.
 */
export class BloomSet {
  /** The newest first. */
  private readonly filters: Uint8Array[] = [];
  private count = 0;
  private capacity = 0;
  bytes = 0;

  /** Texts of another `kind` are other texts. */
  add(text: string, kind = 0): void {
    if (this.count === this.capacity) {
      const growth = Math.max(3 * this.capacity, FIRST_CAPACITY);
      const bytes = (growth * (growth < SMALL.texts ? SMALL.bitsPerText : BITS_PER_TEXT)) / 8;
      this.filters.unshift(new Uint8Array(bytes));
      this.bytes += bytes;
      this.capacity += growth;
    }
    this.count += 1;
    const [filter, hash] = [this.filters[0] as Uint8Array, hashOf(text, kind)];
    for (let probe = 0; probe < PROBES; probe += 1) {
      const bit = bitOf(filter, hash, probe);
      filter[bit >>> 3] = (filter[bit >>> 3] as number) | (1 << (bit & 7));
    }
  }

  /** Never true of a text that was added. */
  lacks(text: string, kind = 0): boolean {
    const hash = hashOf(text, kind);
    return !this.filters.some((filter) => {
      for (let probe = 0; probe < PROBES; probe += 1) {
        const bit = bitOf(filter, hash, probe);
        if (((filter[bit >>> 3] as number) & (1 << (bit & 7))) === 0) return false;
      }
      return true;
    });
  }
}

interface Hash {
  start: number;
  stride: number;
}

function hashOf(text: string, kind: number): Hash {
  let [start, stride] = [stirred(kind + 1, 0x85ebca6b), stirred(kind + 1, 0x9e3779b1)];
  for (let at = 0; at < text.length; at += 1) {
    start = stirred(start ^ text.charCodeAt(at), 0x9e3779b1);
    stride = stirred(stride ^ text.charCodeAt(at), 0x85ebca6b);
  }
  return { start, stride };
}

function stirred(value: number, oddFactor: number): number {
  const product = Math.imul(value, oddFactor);
  return product ^ (product >>> 15);
}

function bitOf(filter: Uint8Array, { start, stride }: Hash, probe: number): number {
  const share = (stirred(start + Math.imul(probe, stride), 0xc2b2ae35) >>> 0) / 2 ** 32;
  return Math.floor(share * filter.length * 8);
}
