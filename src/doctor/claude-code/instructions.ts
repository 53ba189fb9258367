import { join } from "node:path";
import type { Subject } from "../diagnosis.ts";
import type { Finding } from "../finding.ts";
import { namesIn, smallTextOf } from "../folders.ts";
import { nestedFilesNamed, shortLivedRules, withImports } from "../lifespan.ts";
import { ifShown } from "../verdict.ts";

function isScoped(file: string): boolean {
  const frontMatter = /^\uFEFF?---\r?\n(.*?)\n---/s.exec(smallTextOf(file))?.[1] ?? "";
  return /^paths\s*:/m.test(frontMatter);
}

/** The hard rules that live only in files which load late. */
export function instructionFindings(subject: Subject): Finding[] {
  const { project } = subject.machine;
  const folder = join(project, ".claude", "rules");
  const rulesFiles = namesIn(folder, true)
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
      .flatMap((file) => shortLivedRules(file, "a file that matches its paths is read", lasting))
      .flatMap((found) => ifShown(subject, found, "scoped-rules-load-late")),
    ...nested
      .flatMap((file) => shortLivedRules(file, "a file in its folder is read", lasting))
      .flatMap((found) => ifShown(subject, found, "nested-rules-load-late")),
  ];
}
