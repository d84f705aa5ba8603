import { Argument, Command } from "commander";
import * as option from "../src/cli/options.js";

/** Every tool that needs a server takes `--build`. With `parts`, it also takes the names of those to run. */
export function toolArguments<Part extends string>(name: string, description: string, parts: Part[] = []) {
  const command = new Command(`npm run ${name} --`)
    .description(description)
    .addOption(option.build().makeOptionMandatory());
  if (parts.length > 0) command.addArgument(new Argument("[parts...]", "all if none is given").choices(parts));
  const { build } = command.parse().opts<{ build: string }>();
  return { build, chosen: command.args.length > 0 ? (command.args as Part[]) : parts };
}

/** Prints one measurement. A miss makes the tool exit with 1. */
export function report(isMet: boolean, line: string): void {
  console.log(`${isMet ? "ok  " : "MISS"}  ${line}`);
  if (!isMet) process.exitCode = 1;
}
