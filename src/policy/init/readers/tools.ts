import { givesOrder } from "../clauses.ts";
import { AND, clausePattern, isCommand, type Reader, withValues } from "./reader.ts";

const TOOL = "(?:`[^`]+`|[\\w-]+)";
const PURPOSE =
  " (?:as (?:the|your) package manager|for (?:all )?(?:\\w+ )?(?:package|dependency)(?: and \\w+)? (?:management|operations))";
const ONE_NOT_ANOTHER = clausePattern(
  `(?:(?:always|only|we|must|this (?:project|repo\\w*)) )*(?:uses? |(?=\`?(?:pnpm|yarn|bun|uv)\\b))(${TOOL})(?: only| exclusively)?(?:${PURPOSE})?,? \\(?(?:not|never|instead of|rather than) (${TOOL}(?:${AND}(?:not |never )?${TOOL})*)\\)?`,
);
const ONLY_ONE = clausePattern(
  `(?:always|only) use (${TOOL})(?:${PURPOSE})?|use (${TOOL}) (?:only|exclusively)`,
);
const FOR_PACKAGES = clausePattern(`use (${TOOL})${PURPOSE}`);
const RIVALS = [
  ["npm", "pnpm", "yarn", "bun"],
  ["pip", "uv", "poetry", "pipenv"],
];

const bare = (tool: string): string =>
  tool.startsWith("`") ? tool.slice(1, -1) : tool.toLowerCase();

/** "Use pnpm, not npm", and "Only use pnpm" in a repository that has its lock file. */
export const readChoiceOfTool: Reader = ({ text }, repository) => {
  const [, chosen, others] = ONE_NOT_ANOTHER.exec(text) ?? [];
  const wanted = bare(chosen ?? ONLY_ONE.exec(text)?.slice(1).join("") ?? "");
  const isInUse = repository.packageManagers.some(({ name }) => name === wanted);
  const named = others?.match(/`[^`]+`|\b(?!(?:or|and|nor|not|never)\b)[\w-]+/gi)?.map(bare);
  const rivals = isInUse ? RIVALS.find((group) => group.includes(wanted)) : undefined;
  const unwanted = named ?? rivals?.filter((name) => name !== wanted) ?? [];
  if (!unwanted.length || ![wanted, ...unwanted].every((each) => isCommand(each, repository))) {
    return undefined;
  }
  const isPackageManager = unwanted.every((each) => RIVALS.flat().includes(each.replace(/3$/, "")));
  const params = withValues({
    command: unwanted,
    instead: [wanted],
    "in-scripts": isPackageManager ? [] : ["no"],
  });
  return { kind: "forbid-command", params };
};

/** "Use pnpm for package management", which leaves its rivals their other uses. */
export const readPackageManager: Reader = ({ text, before }, { packageManagers }) => {
  // After a ban, these words are its remedy.
  if (givesOrder(before)) return undefined;
  const wanted = bare(FOR_PACKAGES.exec(text)?.[1] ?? "");
  const inUse = packageManagers.map(({ name }) => name);
  const rivals = inUse.includes(wanted) && RIVALS.find((group) => group.includes(wanted));
  if (!rivals) return undefined;
  const command = rivals
    .filter((name) => !inUse.includes(name))
    .flatMap((name) => [`${name} install`, ...(/^(npm|pip)/.test(name) ? [] : [`${name} add`])]);
  return { kind: "forbid-command", params: { command, instead: [wanted] } };
};
