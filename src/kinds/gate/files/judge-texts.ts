import type { Rule } from "../../../model/policy.ts";
import { isKnown, UNKNOWN } from "../../../shell/line.ts";
import type { FileGuard } from "../file-guard.ts";
import { oncePerCall, type ParsedCall, unknownIfOpaque } from "../parsed-call.ts";
import { gitSubcommand } from "../read-only.ts";
import { cannotTell, type Ruling } from "../verdict.ts";
import { rootsAround } from "../worktrees.ts";
import type { World } from "../world.ts";
import { displayPath } from "./display-path.ts";
import { isIgnored } from "./ignored.ts";
import { findTargets, type Target } from "./targets.ts";

const MAX_FILES = 10_000;

/** A patch gives its removed and its added lines apart from their places, so those are matched one by one. */
function applyWrite({ added, removed }: Target, text: string): string {
  if (added === undefined) return text;
  if (removed === undefined) return added;
  if (removed !== "" && text.includes(removed)) return text.replace(removed, () => added);
  const lines = text.split(/\r?\n/);
  for (const line of removed === "" ? [] : removed.split(/\r?\n/)) {
    const index = lines.indexOf(line);
    if (index < 0) return UNKNOWN;
    lines.splice(index, 1);
  }
  return `${lines.join("\n")}\n${added}`;
}

/** A moved file keeps its text, and a file tool gives a move as a deletion and a write. */
function mayMove({ command }: Target, targets: Target[]): boolean {
  if (!command) return targets.some(({ access }) => access === "write");
  return command.program === "mv" || gitSubcommand(command) === "mv";
}

/** Refuses a call that would leave a guarded file with a text that breaks the rule. */
export async function judgeTexts(
  rule: Rule,
  guard: FileGuard,
  describe: (pattern: string, file: string) => string,
  parsed: ParsedCall,
  world: World,
): Promise<Ruling | undefined> {
  let doubt = unknownIfOpaque(parsed);
  const targets = await findTargets("change", parsed, world);
  if (targets.length === 0) return doubt;
  const reached = targets.flatMap(({ paths }) => paths);
  const set = guard.pathSet(rule, await rootsAround(reached, parsed, world), world);
  const read = async (path: string): Promise<string> =>
    (await oncePerCall(parsed, `text ${path}`, () => world.read(path))) ?? "";

  const texts = new Map<string, string>();
  for (const target of targets) {
    if (!target.complete) doubt ??= cannotTell("a path is not on the line");
    for (const path of target.paths.filter(set.has)) {
      if (texts.size > MAX_FILES) return cannotTell("it changes too many files to read");
      const deleted = mayMove(target, targets) ? UNKNOWN : "";
      const text = texts.get(path) ?? (await read(path));
      texts.set(path, target.access === "delete" ? deleted : applyWrite(target, text));
    }
  }
  for (const [path, after] of texts) {
    if (!isKnown(after)) {
      doubt ??= cannotTell("the text is not on the line");
      continue;
    }
    const before = await read(path);
    const pattern = guard.text?.findBrokenPattern(rule, { before: () => before, after }, world);
    if (!pattern || (await isIgnored(path, parsed, world))) continue;
    const reason = describe(`\`${pattern}\``, displayPath(path, world));
    return { outcome: "refuse", reason, instead: guard.remedy(rule) };
  }
  return doubt;
}
