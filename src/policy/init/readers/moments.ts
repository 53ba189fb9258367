import { LANGUAGES, type Repository } from "../repository.ts";
import { toGlobs } from "./paths.ts";
import { CODE_SPANS } from "./reader.ts";

const BEFORE =
  "(?:before|prior to)(?: (?:each|every|any|you|an?|the|your|making|creating|opening|submitting|sending|open|create|submit))*";
const AFTER = "after(?: (?:each|every|any|all|you|your|have|finished|make|making))*";
const WORK = "(?: (?:an?|the|your|any|each))?(?: (?:changes?|code|work|tasks?|turn|anything))?";
const CHANGING =
  "(?:changing|editing|modifying|altering|touching|change|edit|modify|(?:changes?|edits?) (?:to|in))";
const LANGUAGE = `(?:${Object.keys(LANGUAGES).join("|")})`;
const CHANGED = `(?:(?:any |the )?(?:${LANGUAGE} )?(?:code|files?)(?: or tests)?|dependencies|(?:(?:any )?files in |the )?${CODE_SPANS}(?: files?)?)`;

/** When a check is due, and the command that must wait for it. Without one, it is due at the turn's end. */
const MOMENTS: [words: string, command?: string][] = [
  [`${BEFORE} commit(?:s|ting)?${WORK}(?:(?: or | and |/)push(?:ing)?)?`, "git commit"],
  [`${BEFORE} push(?:ing)?${WORK}`, "git push"],
  [`${BEFORE} (?:PRs?|pull requests?)`, "gh pr create"],
  [`(?:${AFTER}|(?:if|when|whenever) you) ${CHANGING} ${CHANGED}`],
  [`${AFTER} (?:${LANGUAGE} )?(?:code |file )?(?:changes?|edits?|modifications?)`],
  [`before (?:you )?(?:finish(?:ing)?|finali[sz]ing|completing|ending|submitting)${WORK}`],
  [`before (?:considering|marking|declaring|calling)${WORK} (?:as )?(?:complete|done|finished)`],
  ["before (?:handoff|handing (?:off|back)|prompting for input)"],
  [
    `(?:at the end of${WORK}|when (?:you are |you're )?(?:done|finished)(?: making changes)?)(?: if you changed (?:any )?files)?`,
  ],
];

/** Words that say when a check is due. */
export const MOMENT = `(?:${MOMENTS.map(([words]) => words).join("|")})(?!\\w)`;

/** The command that must wait for the check, if there is one. */
export function findWaitingCommand(moment: string): string | undefined {
  return MOMENTS.find(([words]) => new RegExp(`^${words}$`, "i").test(moment))?.[1];
}

/** The files whose change calls for the check. Empty for any file, and undefined if they are unknown. */
export function findWatchedPaths(moment: string, repository: Repository): string[] | undefined {
  if (moment.includes("`")) return toGlobs(moment, repository);
  if (moment.endsWith("dependencies")) {
    const manifests = repository.packageManagers.map(({ manifest }) => manifest);
    return manifests.length > 0 ? manifests : undefined;
  }
  const words = moment.toLowerCase().split(" ");
  return Object.entries(LANGUAGES).flatMap(([name, extensions]) =>
    words.includes(name) ? extensions.map((extension) => `*${extension}`) : [],
  );
}
