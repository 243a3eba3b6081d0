interface DemoCatalogue {
  products: [name: string, skus: [code: string, name: string, actual: number][]][];
  orders: [state: "held" | "paid" | "shipped", units: Record<string, number>][];
}

/** A coffee roaster. No order touches ANNIV-KETTLE, so its 50 units are there for a first flash sale. */
export const DEMO_CATALOGUE: DemoCatalogue = {
  products: [
    ["Anniversary kettle", [["ANNIV-KETTLE", "Copper, limited run", 50]]],
    [
      "Burr hand grinder",
      [
        ["GRIND-BLK", "Black", 34],
        ["GRIND-STL", "Steel", 7],
      ],
    ],
    [
      "Canvas apron",
      [
        ["APRON-S", "Small", 18],
        ["APRON-M", "Medium", 41],
        ["APRON-L", "Large", 0],
      ],
    ],
    [
      "Ceramic dripper",
      [
        ["DRIP-01", "1–2 cups", 96],
        ["DRIP-02", "3–4 cups", 63],
      ],
    ],
    ["Cold brew bottle", [["COLD-750", "750 ml", 128]]],
    [
      "Ethiopia Guji beans",
      [
        ["GUJI-250", "250 g", 412],
        ["GUJI-1000", "1 kg", 86],
      ],
    ],
    ["Gift box", [["GIFT-BOX", "Beans, dripper and mug", 0]]],
    [
      "House espresso beans",
      [
        ["ESP-250", "250 g", 1240],
        ["ESP-1000", "1 kg", 318],
        ["ESP-DECAF", "250 g, decaf", 5],
      ],
    ],
    [
      "Paper filters",
      [
        ["FILT-01", "Size 1, pack of 100", 2650],
        ["FILT-02", "Size 2, pack of 100", 1875],
      ],
    ],
    ["Pocket scale", [["SCALE-2K", "2 kg, with timer", 22]]],
    [
      "Stoneware mug",
      [
        ["MUG-BLUE", "Harbour blue", 40],
        ["MUG-SAND", "Sand", 57],
        ["MUG-MOSS", "Moss", 3],
      ],
    ],
    [
      "Travel tumbler",
      [
        ["TUMB-350", "350 ml", 74],
        ["TUMB-470", "470 ml", 9],
      ],
    ],
    [
      "Yunnan Baoshan beans",
      [
        ["BAOSHAN-250", "250 g", 205],
        ["BAOSHAN-1000", "1 kg", 48],
      ],
    ],
  ],
  orders: [
    ["shipped", { "ESP-250": 12, "FILT-02": 4 }],
    ["shipped", { "GUJI-250": 6, "DRIP-01": 1, "FILT-01": 2 }],
    ["shipped", { "ESP-1000": 8 }],
    ["shipped", { "MUG-SAND": 4, "BAOSHAN-250": 3 }],
    ["paid", { "MUG-BLUE": 8, "ESP-1000": 6 }],
    ["paid", { "GRIND-STL": 3, "GUJI-250": 4 }],
    ["paid", { "ESP-250": 24, "FILT-01": 10 }],
    ["paid", { "TUMB-470": 9 }],
    ["held", { "MUG-BLUE": 4 }],
    ["held", { "BAOSHAN-250": 2, "DRIP-02": 1, "SCALE-2K": 1 }],
  ],
};
