import { sourceGlobs, testGlobs } from "../repository.ts";
import { PATHS, toGlobs } from "./paths.ts";
import { clausePattern, type Reader, withValues } from "./reader.ts";

const PULL_REQUEST =
  "(?:opening|creating|submitting|you open) (?:an? )?(?:issues? or )?(?:PRs?|pull requests?)(?: here)?";
const ANY_CHANGE =
  "(?:making|you make) (?:any )?(?:code )?changes|(?:starting|doing) (?:any |a )?(?:work|task)|(?:writing|generating|editing|changing)(?: or \\w+ing)? (?:any )?code(?: (?:anywhere )?in this repo\\w*)?|contributing";
const OCCASION = `(?:before|when) (?:(?<pull>${PULL_REQUEST})|(?<any>${ANY_CHANGE})|(?<tests>(?:writing|adding) (?:unit )?tests)|(?:changing|editing|modifying|touching|working (?:on|in)|making changes (?:to|in)) (?<changed>${PATHS}))`;
const READ =
  "(?:always |you must |must |first )*(?:read|consult)(?: and follow)? (?:(?:the|our) (?:[\\w-]+ ){0,3}(?:in|at) )?`?(?:\\./)?(?<file>[\\w./-]+\\.\\w+)`?(?: first)?";
const WHY = "(?: (?:for|to|and follow)\\b[^`]*)?";
const READS_FIRST = [
  clausePattern(`${READ} ${OCCASION}`),
  clausePattern(`${OCCASION}, ${READ}${WHY}`),
];

/** "Read `db/README.md` before changing `db/`", and "When writing tests, read `docs/tests.md`". */
export const readRequiredReading: Reader = ({ text }, repository) => {
  const match = READS_FIRST.map((pattern) => pattern.exec(text)).find(Boolean);
  const { file = "", pull, any, tests, changed } = match?.groups ?? {};
  if (!repository.files.includes(file)) return undefined;
  let path = toGlobs(changed, repository);
  if (any) path = sourceGlobs(repository);
  if (tests) path = testGlobs(repository);
  if (!pull && !path?.length) return undefined;
  return {
    kind: "read-first",
    params: withValues({ read: [file], path, command: pull ? ["gh pr create"] : [] }),
  };
};
