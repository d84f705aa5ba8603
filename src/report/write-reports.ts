import { ReportFile } from "../record/earlier-run.js";
import type { RunFolder } from "../record/run-folder.js";
import { SavedRun } from "../record/saved-run.js";
import type { Diff } from "./diff.js";
import { DIFF_FORMATS } from "./diff-output.js";
import { runPage } from "./html/run-page.js";
import { junitOf } from "./junit.js";
import { summaryMarkdown } from "./markdown.js";

export function writeReports(folder: RunFolder, diff?: Diff): void {
  folder.writeIndex();
  folder.write(ReportFile.page, runPage(folder.run, SavedRun.open(folder.path)));
  folder.write(ReportFile.summary, summaryMarkdown(folder.run, folder.path));
  folder.write(ReportFile.junit, junitOf(folder.run));
  if (!diff) return;
  folder.write(ReportFile.diffMarkdown, DIFF_FORMATS.markdown(diff));
  folder.write(ReportFile.diffPage, DIFF_FORMATS.html(diff));
}
