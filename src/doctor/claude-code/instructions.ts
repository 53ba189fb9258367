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

/** The hard rules that live only in files which load late. */
export function instructionFindings(subject: CheckedCli): Finding[] {
  const { project } = subject.machine;
  const folder = join(project, ".claude", "rules");
  const rulesFiles = listNames(folder, true)
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));
  const scoped = rulesFiles.filter(isScoped);
  const always = [
    ...["ABP.md", "CLAUDE.md", join(".claude", "CLAUDE.md")].map((name) => join(project, name)),
    ...rulesFiles.filter((file) => !scoped.includes(file)),
  ];
  const lasting = always.map(withImports).join("\n");
  const nested = nestedFilesNamed("CLAUDE.md", project).filter((file) => !always.includes(file));
  return [
    ...scoped
      .flatMap((file) =>
        lateLoadingRuleFindings(file, "a file that matches its paths is read", lasting),
      )
      .flatMap((found) => ifObserved(subject, found, "scoped-rules-load-late")),
    ...nested
      .flatMap((file) => lateLoadingRuleFindings(file, "a file in its folder is read", lasting))
      .flatMap((found) => ifObserved(subject, found, "nested-rules-load-late")),
  ];
}
