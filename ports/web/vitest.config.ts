import { defineConfig } from "vitest/config";

// The tests use the built package as a game would, so Vite leaves it to Node.
export default defineConfig({
  test: {
    include: ["tests/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    isolate: false,
    silent: "passed-only",
    fileParallelism: false,
    server: { deps: { external: [/\/dist\//] } },
  },
});
