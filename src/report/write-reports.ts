import { divergencesWithHarms } from "../assert/entry-harms.js";
import type { Pins } from "../assert/pins/pins.js";
import { ReportFile } from "../record/earlier-run.js";
import type { RunFolder } from "../record/run-folder.js";
import type { Diff } from "./diff/compare.js";
import { DIFF_FORMATS } from "./diff/formats.js";
import { type Account, accountOf } from "./facts/overview.js";
import { diffForThePublic, forThePublic } from "./facts/withholding.js";
import { runPage } from "./html/run-page.js";
import { junitOf } from "./junit.js";
import { summaryMarkdown } from "./text/markdown.js";

/** Returns what the summary may say. Under `--public` that is less than the page and the transcripts hold. */
export function writeReports(folder: RunFolder, pins?: Pins, diff?: Diff): { account: Account; diff?: Diff } {
  const { run, path } = folder;
  run.divergences = divergencesWithHarms(run, pins);
  folder.writeIndex();
  const account = accountOf(run);
  const told = run.settings.public ? forThePublic(account) : account;
  folder.write(ReportFile.page, runPage(run, folder, account));
  folder.write(ReportFile.summary, summaryMarkdown(run, told, path));
  folder.write(ReportFile.junit, junitOf(run, account));
  const toldDiff = diff && run.settings.public ? diffForThePublic(diff, account) : diff;
  if (diff && toldDiff) {
    folder.write(ReportFile.diffMarkdown, DIFF_FORMATS.markdown(toldDiff));
    folder.write(ReportFile.diffPage, DIFF_FORMATS.html(diff, { folder: path }));
  }
  return { account: told, diff: toldDiff };
}
