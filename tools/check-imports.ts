import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { importFaults } from "./rooms.js";

const faults = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".ts"))
  .flatMap((path) => importFaults(path.replaceAll(sep, "/"), readFileSync(join("src", path), "utf8")));
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
