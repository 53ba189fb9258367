import { basename, dirname, join, normalize } from "pathe";
import { isWithin } from "../../system/paths.ts";
import type { Change } from "../plan.ts";
import type { ProjectStyle } from "../project-style.ts";

// A project install is committed, so the project's git, formatters and linters all meet our files.

const GIT_ATTRIBUTES = `# Written by abp-recipes. These files are generated, and run only when they are whole.
# So git converts no line ends, and a merge conflict leaves your side in place. Then run: abp-recipes install
* -text -merge
*.cjs -diff linguist-generated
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

function hiddenFromPrettier(markdown: string): string {
  const frontMatter = FRONT_MATTER.exec(markdown)?.[0] ?? "";
  const body = `<!-- prettier-ignore-start -->\n\n${markdown.slice(frontMatter.length).trim()}\n\n<!-- prettier-ignore-end -->\n`;
  return frontMatter ? `${frontMatter}\n${body}` : body;
}

function inProjectStyle(change: Change, { jsonIndent }: ProjectStyle): Change {
  if (change.type === "json") return { ...change, indent: jsonIndent };
  if (change.type === "block") {
    // A one-line block, such as an import, is the same under every formatter setting.
    return change.text.trim().includes("\n")
      ? { ...change, text: hiddenFromPrettier(change.text) }
      : change;
  }
  return change.path.endsWith(".md")
    ? { ...change, content: hiddenFromPrettier(String(change.content)) }
    : change;
}

function filesIn(folder: string, files: Record<string, string>): Change[] {
  return Object.entries(files).map(([name, content]) => ({
    type: "file",
    path: join(folder, name),
    content,
  }));
}

/** A recipe that brings code brings a whole folder, such as a mod's. */
function codeFolders(paths: string[]): string[] {
  const folders = [...new Set(paths.filter((path) => /\.js(on)?$/.test(path)).map(dirname))];
  return folders.filter(
    (folder) => !folders.some((other) => other !== folder && isWithin(other, folder)),
  );
}

/** Biome formats Markdown too, and would turn a front matter into a heading. Only our files are left out. */
function biomeExclusions(paths: string[]): Change[] {
  const markdown = paths.filter((path) => path.endsWith(".md"));
  return [...new Set(markdown.map(dirname))].flatMap((folder) => {
    const names = markdown
      .filter((path) => dirname(path) === folder)
      .map((path) => `!${basename(path)}`);
    const config = {
      root: false,
      extends: "//",
      files: { includes: ["**", "!biome.jsonc", ...names] },
    };
    return filesIn(folder, {
      "biome.jsonc": `// Written by abp-recipes.\n${JSON.stringify(config)}\n`,
    });
  });
}

/** The changes of a project install, made so that the project's own checks pass as they did before. */
export function forProjectTools(
  changes: Change[],
  installFolder: string,
  style: ProjectStyle,
): Change[] {
  const recipeFiles = changes
    .filter(({ type, path }) => type === "file" && !isWithin(normalize(installFolder), path))
    .map(({ path }) => path);
  return [
    ...changes.map((change) => inProjectStyle(change, style)),
    ...filesIn(installFolder, TOOL_FILES),
    ...codeFolders(recipeFiles).flatMap((folder) => filesIn(folder, LEAVE_ALONE)),
    ...(style.usesBiome ? biomeExclusions(recipeFiles) : []),
  ];
}
