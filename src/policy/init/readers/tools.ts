import { AND, clausePattern, isCommand, type Reader, withValues } from "./reader.ts";

const TOOL = "(?:`[^`]+`|[\\w-]+)";
const ONE_NOT_ANOTHER = clausePattern(
  `(?:(?:always|only|we|must) )*(?:use |(?=\`?(?:pnpm|yarn|bun|uv)\\b))(${TOOL})(?: only| exclusively)?(?: (?:as|for) (?:the |all )?package manage\\w+)?,? \\(?(?:not|never|instead of|rather than) (${TOOL}(?:${AND}(?:not |never )?${TOOL})*)\\)?`,
);
const ONLY_ONE = clausePattern(
  `(?:always|only) use (${TOOL})(?: (?:as|for) (?:the |all )?package manage\\w+)?|use (${TOOL}) (?:only|exclusively)`,
);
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
