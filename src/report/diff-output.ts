export { DIFF_FORMATS } from "./diff/formats.js";
