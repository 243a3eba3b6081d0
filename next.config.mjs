/** @type {import("next").NextConfig} */
export default {
  agentRules: false,
  poweredByHeader: false,
  devIndicators: false,
  // The optimiser would keep a cache inside the installed package.
  images: { unoptimized: true },
  // A browser asks for this in the moment between two pages, when neither names an icon.
  redirects: async () => [{ source: "/favicon.ico", destination: "/icon.svg", permanent: false }],
  // `npm run typecheck` does this, so that a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    // Or serving a static route, such as the icon, would write a copy of it into the installed package.
    isrFlushToDisk: false,
    optimizePackageImports: ["radix-ui"],
  },
  // All that next-intl's plugin would do for us, without loading its message extractor into the running server.
  turbopack: {
    resolveAlias: {
      "next-intl/config": "./messages/request.ts",
      // messages/request.ts parses the messages, which spares every page 11 kB of parser.
      "use-intl/format-message": "use-intl/format-message/format-only",
    },
  },
};
