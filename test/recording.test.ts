import { scenariosAsTests } from "./scenarios-as-tests.js";

// With no settings at all, the target is the bundled recording.
await scenariosAsTests([]);
