import { join } from "node:path";
import type { CheckedCli } from "../diagnosis.ts";
import type { Finding } from "../finding.ts";
import { listNames, readSmallText } from "../folders.ts";
import { lateLoadingRuleFindings, nestedFilesNamed, withImports } from "../late-loading-rules.ts";
import { ifObserved } from "../observed.ts";

function isScoped(file: string): boolean {
  const frontMatter = /^\uFEFF?---\r?\n(.*?)\n---/s.exec(readSmallText(file))?.[1] ?? "";
  return /^paths\s*:/m.test(frontMatter);
}

/** Reports hard rules that appear only in files which the CLI loads on demand. */
export function instructionFindings(cli: CheckedCli): Finding[] {
  const { project } = cli.machine;
  const folder = join(project, ".claude", "rules");
  const rulesFiles = listNames(folder, true)
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));
  const scoped = rulesFiles.filter(isScoped);
  const alwaysLoaded = [
    ...["ABP.md", "CLAUDE.md", join(".claude", "CLAUDE.md")].map((name) => join(project, name)),
    ...rulesFiles.filter((file) => !scoped.includes(file)),
  ];
  const alwaysLoadedText = alwaysLoaded.map(withImports).join("\n");
  const nested = nestedFilesNamed("CLAUDE.md", project).filter(
    (file) => !alwaysLoaded.includes(file),
  );
  return [
    ...scoped
      .flatMap((file) =>
        lateLoadingRuleFindings(file, "a file that matches its paths is read", alwaysLoadedText),
      )
      .flatMap((found) => ifObserved(cli, found, "scoped-rules-load-late")),
    ...nested
      .flatMap((file) =>
        lateLoadingRuleFindings(file, "a file in its folder is read", alwaysLoadedText),
      )
      .flatMap((found) => ifObserved(cli, found, "nested-rules-load-late")),
  ];
}
