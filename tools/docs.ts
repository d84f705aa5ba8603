import { writeFileSync } from "node:fs";
import { packageFile } from "../src/files.js";
import { generatedDocs } from "./generated-docs.js";

for (const [name, text] of Object.entries(generatedDocs())) writeFileSync(packageFile("docs", name), text);
