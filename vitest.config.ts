import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      { test: { name: "suite", include: ["test/*.test.ts"], testTimeout: 60_000, hookTimeout: 60_000 } },
      {
        test: {
          name: "scenarios",
          include: ["src/scenarios/*.ts"],
          exclude: ["src/scenarios/index.ts"],
          setupFiles: ["test/scenarios-as-tests.ts"],
          // Two files could not share a running server's accounts.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          testTimeout: 600_000,
          hookTimeout: 240_000,
        },
      },
    ],
  },
});
