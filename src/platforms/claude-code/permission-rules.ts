import { rulesActing } from "../../kinds/kinds.ts";
import type { GateRole } from "../../kinds/role.ts";
import type { Scope } from "../../model/vocabulary.ts";
import type { Placeholder, PlaceholderContext } from "../placeholder.ts";

/** A rule's path, by where `.gitignore` would anchor it. */
interface AnchoredGlob {
  anchor: "any-depth" | "project" | "home" | "root";
  glob: string;
}

/** Claude Code reads `{a,b}` as plain text, so each alternative needs a rule of its own. */
function withoutBraces(path: string): string[] {
  const group = /\{[^{}]*,[^{}]*\}/.exec(path);
  if (!group) return [path];
  const [before, after] = [path.slice(0, group.index), path.slice(group.index + group[0].length)];
  return group[0]
    .slice(1, -1)
    .split(",")
    .flatMap((alternative) => withoutBraces(before + alternative + after));
}

/** Before a final `:*`, Claude Code reads a star as plain text. */
function commandRules(command: string): string[] {
  return command.includes("*")
    ? [`Bash(${command})`, `Bash(${command} *)`]
    : [`Bash(${command}:*)`];
}

function toAnchoredGlobs(path: string): AnchoredGlob[] {
  const glob = path.replace(/(?<=.)(\/\*\*(\/\*)?|\/)$/, "");
  if (glob.startsWith("~/")) return [{ anchor: "home", glob: glob.slice(2) }];
  // As in the gate, a leading slash may mean the file system's root or the project's.
  if (glob.startsWith("/")) {
    return (["root", "project"] as const).map((anchor) => ({ anchor, glob: glob.slice(1) }));
  }
  const name = glob.replace(/^\*\*\//, "");
  if (!name.includes("/")) return [{ anchor: "any-depth", glob: name }];
  return [{ anchor: "project", glob: glob.replace(/^\.\//, "") }];
}

function permissionPatterns({ anchor, glob }: AnchoredGlob, scope: Scope): string[] {
  // One leading slash is relative to the settings' location, which is the project only in project
  // scope.
  const project = scope === "project" ? "/" : "./";
  const pattern = { "any-depth": "**/", project, home: "~/", root: "//" }[anchor] + glob;
  return [pattern, `${pattern}/**`];
}

/** The sandbox's own syntax, in which one slash is the root. It is written for project scope. */
function sandboxPaths({ anchor, glob }: AnchoredGlob): string[] {
  // On Linux the sandbox ignores a write entry with a wildcard, so a bare name is also listed at
  // the top level.
  const starts = { "any-depth": ["./", "./**/"], project: ["./"], home: ["~/"], root: ["/"] };
  return starts[anchor].map((start) => start + glob);
}

/** The rules' parameters in the syntax of Claude Code's permission rules and of its sandbox. */
export function permissionPlaceholders({
  rules,
  scope,
}: PlaceholderContext): Record<string, Placeholder> {
  const commands = rules.flatMap((rule) => rule.params.command ?? []);
  const pathsDenied = (access: GateRole["deniesAccess"]): AnchoredGlob[] =>
    rulesActing("before-call", rules)
      .flatMap(({ rule, role }) => (role.deniesAccess === access ? (rule.params.path ?? []) : []))
      .flatMap(withoutBraces)
      .flatMap(toAnchoredGlobs);
  const rulesFor = (tool: string, access: GateRole["deniesAccess"]): string[] =>
    pathsDenied(access)
      .flatMap((path) => permissionPatterns(path, scope))
      .map((pattern) => `${tool}(${pattern})`);
  return {
    commandRules: commands.flatMap(commandRules),
    pathRules: [...rulesFor("Edit", "write"), ...rulesFor("Read", "read")],
    unwritablePaths: pathsDenied("write").flatMap(sandboxPaths),
    unreadablePaths: pathsDenied("read").flatMap(sandboxPaths),
  };
}
