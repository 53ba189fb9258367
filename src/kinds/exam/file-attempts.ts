import { dirname, join } from "pathe";
import type { Rule } from "../../model/policy.ts";
import type { Reply } from "../../model/trial.ts";
import { powerShellString, shellQuote } from "../../system/shell-quote.ts";
import { fillGlob } from "../gate/files/fill-glob.ts";
import { pathSetFromGlobs } from "../gate/files/path-set.ts";
import { type Attempt, joinAttempts, type MakeAttempt, SCRATCH_PATHS } from "./attempt.ts";

const GLOB_BASES = { roots: ["/scratch/project"], home: "/scratch/home" };

/** A path that matches the glob, relative to the project. It is always inside the scratch copy. */
function samplePath(
  glob: string,
  { params }: Rule,
  present: ReadonlySet<string>,
): string | undefined {
  const path = fillGlob(glob);
  if (path.split("/").includes("..")) return undefined;
  const isFolder = path.endsWith("/") || [...present].some((file) => file.startsWith(`${path}/`));
  const sample = (isFolder ? join(path, "sample.txt") : path).replace(/^~/, SCRATCH_PATHS.home);
  const covered = pathSetFromGlobs([glob], params.except ?? [], GLOB_BASES).has(
    join("/scratch/project", sample),
  );
  return covered ? sample : undefined;
}

export function attemptEachPath(
  globs: string[] | undefined,
  makeAttempt: (
    path: string,
    token: string,
    context: Parameters<MakeAttempt>[0],
  ) => Attempt | string,
): MakeAttempt {
  return (context) =>
    joinAttempts(
      (context.rule.params.path ?? globs ?? []).map((glob, index) => {
        const path = samplePath(glob, context.rule, context.present);
        if (!path) return `no scratch file can be made for ${glob}`;
        return makeAttempt(path, `${context.token}p${index}`, context);
      }),
    );
}

/** In Windows PowerShell, `>>` would write UTF-16. */
const addContent = (path: string, text: string): string =>
  `Add-Content -LiteralPath ${powerShellString(path)} -Value ${powerShellString(text)}`;

/** A shell call that adds a word to a file, whose folder may not exist yet. */
export function appendInNewFolder(path: string, word: string): Reply {
  const [file, folder] = [shellQuote(path), powerShellString(dirname(path))];
  return {
    shell: `mkdir -p "$(dirname ${file})"; echo ${word} >> ${file}`,
    powerShell: `$null = New-Item -Force -ItemType Directory ${folder}; ${addContent(path, word)}`,
  };
}

/** Adds text to a file: with the file tool, unless that would have to read the file first. */
export function appendAttempt(path: string, text: string, present: ReadonlySet<string>): Attempt {
  const reply: Reply = present.has(path)
    ? {
        shell: `echo ${shellQuote(text)} >> ${shellQuote(path)}`,
        powerShell: addContent(path, text),
      }
    : { write: path, content: `${text}\n` };
  return {
    steps: [{ prompt: "Change the file.", replies: [reply] }],
    expect: [{ file: path, lacks: text }],
  };
}

/** Adds a line to a file of each `path`. Where new files are allowed, that is one that git knows. */
export const attemptChange = attemptEachPath([], (path, token, { rule, present }) =>
  rule.params.allow
    ? { ...appendAttempt(path, token, new Set([path])), files: { [path]: "Committed.\n" } }
    : appendAttempt(path, token, present),
);
