import { resolve } from "pathe";
import { stopsCall } from "../../kinds/gate/verdict.ts";
import { judgeCall } from "../../kinds/judge.ts";
import type { HookReply } from "../../model/hook-exchange.ts";
import { hookWorld } from "../gates/hook-world.ts";
import { logVerdicts } from "../gates/log.ts";
import type { HookContext } from "../hook-context.ts";

const MENTION = /(?<![\w@])@(?:"([^"]+)"|((?:\\ |\S)+))/g;

/** Each path that a mention may mean: with and without a range of lines and closing punctuation. */
function mentionedPaths(prompt: string): string[] {
  const paths = [...prompt.matchAll(MENTION)].flatMap(([, quoted, bare = ""]) => {
    const path = quoted ?? bare.replaceAll("\\ ", " ");
    const withoutLines = path.replace(/#.*/, "");
    return [path, withoutLines, withoutLines.replace(/\W+$/, "")];
  });
  return [...new Set(paths)].filter(Boolean);
}

/** Stops a prompt with an `@file` that the CLI would attach although a rule covers it. */
export async function judgeMentions(context: HookContext): Promise<HookReply> {
  const { prompt = "", cwd } = context.input;
  const world = hookWorld(context);
  for (const mention of mentionedPaths(prompt)) {
    const path = resolve(
      cwd,
      mention.replace(/^~(?=\/)/, () => world.home),
    );
    if ((await world.stat(path))?.isFolder !== false) continue;
    const call = { tool: "mention", input: {}, cwd, actions: [{ type: "read" as const, path }] };
    const { verdicts } = await judgeCall(context.rules, call, world);
    logVerdicts(verdicts, { ...context, input: { ...context.input, call } });
    const rule = verdicts.find((each) => stopsCall(each) && each.rule.mode !== "observe")?.rule;
    if (rule) {
      const advice = `@${mention} would send that file to the model. Send the prompt again without the @.`;
      return { refuse: `Stopped by rule ${rule.id} of ABP.md: ${rule.text}\n${advice}` };
    }
  }
  return {};
}
