import { workingFolder } from "../../shell/effects.ts";
import { parseInvocation } from "../../shell/invocation.ts";
import { isKnown, type ShellCommand, UNKNOWN } from "../../shell/line.ts";
import { hasOption, optionValues } from "../../shell/options.ts";
import { pathFrom } from "../../shell/paths.ts";
import { findCommits } from "../gate/commits.ts";
import { findTargets } from "../gate/files/targets.ts";
import { type Decision, type ParsedCall, unknownIfOpaque } from "../gate/parsed-call.ts";
import { cannotTell } from "../gate/verdict.ts";
import type { World } from "../gate/world.ts";
import { findMessageFault } from "./message.ts";

async function readMessageFile(
  name: string,
  commit: ShellCommand,
  parsed: ParsedCall,
  world: World,
): Promise<string> {
  if (name === "-") return commit.input || UNKNOWN;
  const path = pathFrom(workingFolder(commit), name);
  const isChanged = (await findTargets("change", parsed, world)).some(({ paths }) =>
    paths.includes(path),
  );
  return (isChanged ? parsed.line.written.get(path) : await world.read(path)) ?? UNKNOWN;
}

/** The message that a commit would get. What comes from an editor or another commit is unknown. */
async function predictMessage(
  commit: ShellCommand,
  parsed: ParsedCall,
  world: World,
): Promise<string> {
  const git = parseInvocation(commit);
  const files = optionValues(git, "-F --file").map((name) =>
    readMessageFile(name, commit, parsed, world),
  );
  const paragraphs = [...optionValues(git, "--message"), ...(await Promise.all(files))];
  const trailers = optionValues(git, "--trailer").map((each) => each.replace(/\s*[=:]\s*/, ": "));
  if (hasOption(git, "--signoff")) trailers.push("Signed-off-by: Name <name@example.com>");
  const subject = hasOption(git, "--fixup --squash") ? ["fixup! Subject"] : [];
  const body = [...subject, ...paragraphs].join("\n\n") || UNKNOWN;
  return [body, ...(trailers.length > 0 ? ["", ...trailers] : [])].join("\n");
}

export const decideCommitMessage: Decision = async (rule, parsed, world) => {
  let doubt = unknownIfOpaque(parsed);
  for (const commit of await findCommits(parsed, world)) {
    const message = await predictMessage(commit, parsed, world);
    const fault = findMessageFault(rule, message, world);
    if (fault) {
      const reason = `This commit's message ${fault}.`;
      return { outcome: "refuse", reason, instead: "word the message to fit, and commit again." };
    }
    if (!isKnown(message)) doubt ??= cannotTell("the message is not on the line");
  }
  return doubt;
};
