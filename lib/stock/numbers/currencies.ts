/** ISO 4217's minor units, where they are not two. `Intl` has those in everyday use instead, as none for IDR. */
const OTHER_PLACES: [places: number, currencies: string][] = [
  [0, "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF"],
  [3, "BHD IQD JOD KWD LYD OMR TND"],
  [4, "CLF UYW"],
];

export function placesOf(currency: string): number {
  return OTHER_PLACES.find(([, currencies]) => currencies.includes(currency))?.[0] ?? 2;
}
