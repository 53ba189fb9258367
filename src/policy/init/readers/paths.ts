import type { Clause } from "../clauses.ts";
import type { Repository } from "../repository.ts";
import { listCodeSpans } from "../sentences.ts";
import {
  CODE_SPANS,
  clausePattern,
  hasPlaceholder,
  isCommand,
  isListedUnder,
  NEVER,
  type Reader,
  THESE,
  withValues,
} from "./reader.ts";

const BY_HAND = "(?: (?:directly|manually|by hand|yourself))?";
const EDIT = "(?:hand-edit|edit|modify|change|touch|write to)";
const NEVER_EDIT = `${NEVER}${BY_HAND} ${EDIT}(?: or (?:${EDIT}|delete))?`;
const PATHS = `(?:(?:any |the )?(?:existing |generated )?(?:files?|anything|code|migrations) (?:in|under|inside) )?(?:the |any )?(?:generated )?(${CODE_SPANS})(?: (?:folders?|director(?:y|ies)|files?))?`;

const EDITS_PATH = clausePattern(`${NEVER_EDIT}(?: ${THESE})?${BY_HAND}:? ${PATHS}${BY_HAND}`);
/** The path stands in front: "`dist/` is built. Never edit it." */
const EDITS_IT = clausePattern(
  `(?:${NEVER_EDIT}(?: it| them| these(?: files)?| this file)?|never (?:hand-)?edited)${BY_HAND}`,
);
const EDITS_LOCK_FILE = clausePattern(`${NEVER_EDIT} (?:the )?lock ?files?${BY_HAND}`);
const LISTED = clausePattern(`(${CODE_SPANS})(?: \\(.*\\))?`);
const LIST_OF_PROTECTED =
  /^([\w ]+\()?(off.limits|protected (files|paths)|(do not|don't|never) (edit|modify|touch))( files| paths)?\W*$/i;
const READS = clausePattern(
  `${NEVER} (?:read|open|print)(?:,? (?:or )?(?:read|open|print|log))* ${PATHS}`,
);
const COMMITS = clausePattern(
  `${NEVER} (?:commit|check in) ${PATHS}(?: to (?:git|version control))?`,
);
const CHANGES_TOGETHER = clausePattern(
  `(?:if|when|whenever) you (?:change|edit|modify) ${PATHS}, (?:always |also |you must )*update ${PATHS}(?: too| as well)?`,
);

const SECRET_NAME = /(^|\/)\.env|\.(pem|key)$|secret|credential/i;
export const FILE_NAME =
  /^(?:\.env[\w.*-]*|[\w.*-]+\.(?:json|ya?ml|toml|lock|md|txt|sql|sum|pem|[cm]?[jt]sx?|py|go|rs)|\*[\w.*-]*\.\w+)$/;

/** The globs that code spans name. Undefined if one of them may be something else. */
export function toGlobs(spans: string | undefined, { files }: Repository): string[] | undefined {
  const globs = listCodeSpans(spans ?? "").map((span) => {
    if (/[\s()]/.test(span) || hasPlaceholder(span)) return undefined;
    const exists = files.some((file) => `/${file}/`.includes(`/${span}/`));
    if (exists || FILE_NAME.test(span) || /^[\w.*~-]*\/[\w./*-]*$/.test(span)) return span;
    return /^\.\w+$/.test(span) && files.some((file) => file.endsWith(span))
      ? `*${span}`
      : undefined;
  });
  return globs.length > 0 && globs.every((glob) => glob !== undefined) ? globs : undefined;
}

/** What may still write a path: the command that the passage names, or else the project's tasks. */
function findWriters({ text, before, after }: Clause, repository: Repository): string[] {
  const passage = `${before} ${text} ${after}`;
  const named = listCodeSpans(passage).filter(
    (span) => span.includes(" ") && isCommand(span, repository),
  );
  if (named.length > 0 || !/generat|built|by hand|hand-edit|directly|manually/i.test(passage))
    return named;
  return [
    ...repository.packageManagers.map(({ name }) => name),
    ...[...repository.tasks.values()].map((command) => command.split(" ")[0] ?? ""),
    ...(repository.files.includes("gradlew") ? ["./gradlew"] : []),
  ];
}

function findProtectedSpans(clause: Clause): string | undefined {
  const { text, before } = clause;
  if (EDITS_IT.test(text)) {
    return new RegExp(`(?:^|[.:] +)(${CODE_SPANS})(?::| +[-–—]| (?:files )?(?:is|are) )`).exec(
      before,
    )?.[1];
  }
  const isListed = isListedUnder(LIST_OF_PROTECTED, clause);
  return EDITS_PATH.exec(text)?.[1] ?? (isListed ? LISTED.exec(text)?.[1] : undefined);
}

/** "Do not edit `dist/`", "Never edit the lock file", and a path under "Off limits". */
export const readProtectedPath: Reader = (clause, repository) => {
  const { packageManagers } = repository;
  const named = toGlobs(findProtectedSpans(clause), repository);
  const path = EDITS_LOCK_FILE.test(clause.text)
    ? packageManagers.map(({ lockFile }) => lockFile)
    : named;
  if (!path?.length) return undefined;
  const isBareName = LISTED.test(clause.text);
  if (isBareName && path.every((each) => SECRET_NAME.test(each)))
    return { kind: "protect-secret", params: { path } };
  const owners = packageManagers
    .filter(({ lockFile }) => path.includes(lockFile))
    .map(({ name }) => name);
  const params = withValues({
    path,
    "written-by": owners.length > 0 ? owners : findWriters(clause, repository),
    allow: /\b(existing|applied|migrations)\b/i.test(clause.text) ? ["create"] : [],
  });
  return { kind: "protect-path", params };
};

/** "Never read `.env`". */
export const readSecret: Reader = ({ text, after }, repository) => {
  // Advice to spare the model's context makes no file a secret.
  if (/\b(large|big|huge|long|noisy?|context|generated|lock)\b/i.test(`${text} ${after}`))
    return undefined;
  const path = toGlobs(READS.exec(text)?.[1], repository);
  return path && { kind: "protect-secret", params: { path } };
};

/** "Never commit `.env`". */
export const readUncommittedPath: Reader = ({ text }, repository) => {
  const path = toGlobs(COMMITS.exec(text)?.[1], repository);
  return path && { kind: "never-commit", params: { path } };
};

/** "If you change `schema.sql`, update `docs/schema.md`". */
export const readChangeTogether: Reader = ({ text }, repository) => {
  const [path, other] = [1, 2].map((group) =>
    toGlobs(CHANGES_TOGETHER.exec(text)?.[group], repository),
  );
  return path && other && { kind: "change-together", params: { path, with: other } };
};

const BEFORE_PULL_REQUEST =
  "before (?:opening|creating|you open) (?:an? )?(?:issues? or )?(?:PRs?|pull requests?)(?: here)?";
const BEFORE_CHANGE = `before (?:changing|editing|modifying|working (?:on|in)) ${PATHS}`;
const READS_FIRST = clausePattern(
  `(?:always |must )?read (\`[^\`]+\`) (?:${BEFORE_PULL_REQUEST}|${BEFORE_CHANGE})`,
);

/** "Read `db/README.md` before changing `db/`". */
export const readRequiredReading: Reader = ({ text }, repository) => {
  const [, file, changed] = READS_FIRST.exec(text) ?? [];
  const read = listCodeSpans(file ?? "").filter((name) => repository.files.includes(name));
  const path = toGlobs(changed, repository);
  if (read.length === 0 || (changed && !path)) return undefined;
  return {
    kind: "read-first",
    params: withValues({ read, path, command: path ? [] : ["gh pr create"] }),
  };
};
