import { dirname, join } from "node:path";
import { isWithin } from "../../system/paths.ts";
import type { Change } from "../plan.ts";

// A project install is committed, so the project's git, formatters and linters all meet our files.

const GIT_ATTRIBUTES = `# Written by abp-recipes. These files are generated, and run only when they are whole.
# So git converts no line ends, and a merge conflict leaves your side in place. Then run: abp-recipes install
* -text -merge
runtime.cjs -diff linguist-generated
`;

/** Each of these tools takes its settings from the file nearest to the one that it checks. */
const LEAVE_ALONE: Record<string, string> = {
  // Prettier looks for a pragma only in some languages, so every file is taken to be in one of those.
  ".prettierrc.yaml":
    "# Written by abp-recipes. Prettier leaves this folder alone.\nrequirePragma: true\nparser: yaml\n",
  "biome.jsonc":
    '// Written by abp-recipes. Biome leaves this folder alone.\n{ "root": false, "files": { "includes": ["!**"] } }\n',
  "eslint.config.mjs":
    '// Written by abp-recipes. ESLint leaves this folder alone.\nexport default [{ ignores: ["**"] }];\n',
};

/** The files that `forProjectTools` adds to the install folder. */
export const TOOL_FILES = { ".gitattributes": GIT_ATTRIBUTES, ...LEAVE_ALONE };

const FRONT_MATTER = /^---\n[\s\S]*?\n---\n/;

function unformatted(markdown: string): string {
  const frontMatter = FRONT_MATTER.exec(markdown)?.[0] ?? "";
  const body = `<!-- prettier-ignore-start -->\n\n${markdown.slice(frontMatter.length).trim()}\n\n<!-- prettier-ignore-end -->\n`;
  return frontMatter ? `${frontMatter}\n${body}` : body;
}

/** The changes of a project install, made so that the project's own checks pass as they did before. */
export function forProjectTools(
  changes: Change[],
  installFolder: string,
  indent: string | undefined,
): Change[] {
  const adjusted = changes.map((change): Change => {
    if (change.type === "json") return { ...change, indent };
    // A one-line block, such as an import, is the same under every formatter setting.
    if (change.type === "block")
      return change.text.trim().includes("\n")
        ? { ...change, text: unformatted(change.text) }
        : change;
    return change.path.endsWith(".md")
      ? { ...change, content: unformatted(String(change.content)) }
      : change;
  });
  const filesIn = (folder: string, files: Record<string, string>): Change[] =>
    Object.entries(files).map(([name, content]) => ({
      type: "file",
      path: join(folder, name),
      content,
    }));

  // A recipe that brings code brings a whole folder, such as a mod's.
  const recipeFolders = changes
    .filter(
      ({ type, path }) =>
        type === "file" && /\.js(on)?$/.test(path) && !isWithin(installFolder, path),
    )
    .map(({ path }) => dirname(path));
  const outermost = [...new Set(recipeFolders)].filter(
    (folder, _, all) => !all.some((other) => other !== folder && isWithin(other, folder)),
  );
  return [
    ...adjusted,
    ...filesIn(installFolder, TOOL_FILES),
    ...outermost.flatMap((folder) => filesIn(folder, LEAVE_ALONE)),
  ];
}
