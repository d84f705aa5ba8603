import { scenariosAsTests } from "./scenarios-as-tests.js";

// The target comes from the environment and .env, and is the recording if they name none.
await scenariosAsTests();
