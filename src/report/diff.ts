export { compareRuns } from "./diff/compare.js";
