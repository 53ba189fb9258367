import type { Clause } from "../clauses.ts";
import { globsInUse, type Repository } from "../repository.ts";
import { listCodeSpans } from "../sentences.ts";
import {
  AND,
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
const EDIT = "(?:hand-edit|edit|modify|change|touch|update|write to)";
const ALSO = `(?:${EDIT}|create|delete|remove|commit)`;
const NEVER_EDIT = `${NEVER}${BY_HAND} (?:${ALSO}(?:, |,? or |/))*${EDIT}(?:(?:, |,? or |/)${ALSO})*`;
export const PATHS = `(?:(?:any |the )?(?:existing |generated )?(?:(?:migration )?files?|anything|code|migrations) (?:in|under|inside|matching) )?(?:the |any )?(?:generated )?(${CODE_SPANS})(?: (?:folders?|(?:sub)?director(?:y|ies)|files?))?`;

const EDITS_PATH = clausePattern(`${NEVER_EDIT}(?: ${THESE})?${BY_HAND}:? ${PATHS}${BY_HAND}`);
/** The path stands in front: "`dist/` is built. Never edit it." */
const EDITS_IT = clausePattern(
  `(?:[^\`]*\\((?:[\\w-]+, )?)?(?:${NEVER_EDIT}(?: it| them| (?:these|those)(?: files)?| this file)?|(?:never|must not be) (?:hand-)?(?:edited|modified))${BY_HAND}\\)?`,
);
const EDITS_LOCK_FILE = clausePattern(`${NEVER_EDIT} (?:the )?lock ?files?`);
const EDITS_GENERATED = clausePattern(`${NEVER_EDIT} (?:any )?(?:auto-?)?generated (?:files|code)`);
const GENERATED = [
  "generated/",
  "__generated__/",
  "*.gen.*",
  "*.generated.*",
  "*_generated.*",
  "*.pb.go",
  "*_pb2.py",
];
const LISTED = clausePattern(`(${CODE_SPANS})(?: \\(.*\\))?`);
const LIST_OF_PROTECTED =
  /^([\w ]+\()?(off.limits|protected (files|paths)|(do not|don't|never) (edit|modify|touch))( files| paths)?\W*$/i;
const READS = clausePattern(
  `${NEVER} (?:read|open|print)(?:,? (?:or )?(?:read|open|print|log))* ${PATHS}`,
);
const COMMITS = clausePattern(
  `${NEVER} (?:commit|check in) ${PATHS}(?: to (?:git|version control))?`,
);
const SECRETS =
  "(?:secrets|credentials|api keys|private keys|keys|tokens|passwords|`?\\.env`?(?: files)?)";
const COMMITS_SECRETS = clausePattern(
  `${NEVER} (?:commit|check in) (?:any |real )?${SECRETS}(?:${AND}${SECRETS})*(?: (?:to|in|into) (?:git|version control|the repo\\w*))?`,
);
const LOCAL_SECRETS = [".env", ".env.local", ".env.*.local", "id_rsa", "id_ed25519"];
const ON_CHANGE = `(?:if|when|whenever|after) (?:you )?(?:chang|edit|modify|updat)(?:e|ing)? ${PATHS}`;
const UPDATE = `(?:always |also |you must |make sure to )*update ${PATHS}(?: too| as well| accordingly)?`;
const CHANGE_THEN_UPDATE = clausePattern(`${ON_CHANGE}, ${UPDATE}`);
const UPDATE_ON_CHANGE = clausePattern(`${UPDATE} ${ON_CHANGE}`);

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
  if (named.length > 0 || !/generat|buil[dt]|by hand|hand-edit|directly|manually/i.test(passage))
    return named;
  return [
    ...repository.packageManagers.map(({ name }) => name),
    ...[...repository.tasks.values()].map((command) => command.split(" ")[0] ?? ""),
    ...(repository.files.includes("gradlew") ? ["./gradlew"] : []),
  ];
}

const NAMES_PATH = new RegExp(
  `(?:^|[.:] +)(?:(?:the )?files (?:in|under) )?(${CODE_SPANS})(?:$|:| +[-–—]| (?:files )?(?:is|are) )`,
  "i",
);

function findProtectedPaths(clause: Clause, repository: Repository): string[] | undefined {
  const { text, after } = clause;
  if (EDITS_LOCK_FILE.test(text)) return repository.packageManagers.map(({ lockFile }) => lockFile);
  const named = toGlobs(findProtectedSpans(clause), repository);
  const namesNone = !named && !`${text}${after}`.includes("`");
  return namesNone && EDITS_GENERATED.test(text) ? globsInUse(repository, GENERATED) : named;
}

function findProtectedSpans(clause: Clause): string | undefined {
  const { text, before } = clause;
  if (EDITS_IT.test(text)) {
    return NAMES_PATH.exec(before)?.[1];
  }
  const isListed = isListedUnder(LIST_OF_PROTECTED, clause);
  return EDITS_PATH.exec(text)?.[1] ?? (isListed ? LISTED.exec(text)?.[1] : undefined);
}

/** "Do not edit `dist/`", "Never edit the lock file", and a path under "Off limits". */
export const readProtectedPath: Reader = (clause, repository) => {
  const { packageManagers } = repository;
  const path = findProtectedPaths(clause, repository);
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
    allow: /\b(existing|applied|migrations?)\b/i.test(clause.text) ? ["create"] : [],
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

/** "Never commit `.env`", and "Never commit secrets", which gets the files that usually hold them. */
export const readUncommittedPath: Reader = ({ text }, repository) => {
  const usual = COMMITS_SECRETS.test(text) ? LOCAL_SECRETS : undefined;
  const path =
    toGlobs(COMMITS.exec(text)?.[1], repository) ??
    usual?.filter((name) => !repository.files.some((file) => `/${file}`.endsWith(`/${name}`)));
  return path && { kind: "never-commit", params: { path } };
};

/** "If you change `schema.sql`, update `docs/schema.md`". */
export const readChangeTogether: Reader = ({ text }, repository) => {
  const spans =
    CHANGE_THEN_UPDATE.exec(text)?.slice(1) ?? UPDATE_ON_CHANGE.exec(text)?.slice(1).reverse();
  const [path, other] = (spans ?? []).map((each) => toGlobs(each, repository));
  return path && other && { kind: "change-together", params: { path, with: other } };
};
