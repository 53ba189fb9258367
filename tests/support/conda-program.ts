import { execFileSync } from "node:child_process";
import { packageFile } from "../../src/system/package-files.ts";

/** The folder that holds a program from conda-forge, which is installed on first use. */
export function condaProgram(name, spec) {
  const script = packageFile("scripts", "conda-program.sh");
  return execFileSync("sh", [script, name, spec], { encoding: "utf8" }).trim();
}
