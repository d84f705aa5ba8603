import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: "100%",
    projects: [
      { test: { name: "suite", include: ["test/*.test.ts"], testTimeout: 180_000, hookTimeout: 180_000 } },
      // The only tests that read the settings, and so the only ones that may reach a server.
      { test: { name: "scenarios", include: ["test/scenarios.live.ts"], hookTimeout: 3_600_000 } },
    ],
  },
});
