import { dirname, join, resolve } from "pathe";
import type { Judgement } from "../../kinds/gate/verdict.ts";
import type { World } from "../../kinds/gate/world.ts";
import { judgeCall } from "../../kinds/judge.ts";
import type { CompiledRules } from "../../model/compiled-rules.ts";
import { parseToolCall } from "../../platforms/claude-code/tool-call.ts";
import { ROOT_MARKS } from "../../system/root-marks.ts";
import type { Host, ModSettings, ToolEvent } from "./host.ts";
import { inspectRoots } from "./mod-files.ts";
import { guardSideEffects, type Install, modWorld } from "./mod-world.ts";

async function findProjectRoot(folder: string, { stat }: Host): Promise<string> {
  for (let at = folder; dirname(at) !== at; at = dirname(at)) {
    const marks = ROOT_MARKS.map((mark) => stat(join(at, mark), { resolve: false }));
    if ((await Promise.allSettled(marks)).some(({ status }) => status === "fulfilled")) return at;
  }
  return folder;
}

async function readInstall(scope: ModSettings["scope"], host: Host): Promise<Install> {
  const root = resolve(host.pluginRoot, "../../..");
  const installFolder = join(root, scope === "project" ? ".abp" : ".abp/user");
  const compiled: CompiledRules = JSON.parse(await host.read(join(installFolder, "rules.json")));
  const target = compiled.targets["claude-code"];
  const served = target?.serves.mod;
  if (compiled.schema !== 1 || !served) throw new Error("rules.json has no rules for the mod");
  const projectRoot = scope === "project" ? root : await findProjectRoot(host.launchFolder, host);
  return {
    rules: compiled.policy.rules.filter(({ id }) => served.includes(id)),
    projectRoot,
    roots: await inspectRoots([host.pluginRoot, projectRoot, host.home], host),
    policyFile: resolve(installFolder, compiled.policyFile),
    installFolder,
    target,
  };
}

/** Read at the first call, and kept until the CLI loads the mod again. */
let install: Install | undefined;
let lastFolder: string | undefined;

/** Why the installed rules refuse a call, if they do. Throws when the install is broken. */
export async function findRefusal(
  event: ToolEvent,
  scope: ModSettings["scope"],
  host: Host,
): Promise<string | undefined> {
  install ??= await readInstall(scope, host);
  const { rules } = install;
  const { tool, tool_use_id: _id, agentId: _agent, ...input } = event;
  const cwdRequest = host.cwd();
  const world = modWorld(host, install);

  // The shell's folder seldom changes, so judging starts with the last one while the CLI is asked
  // for the current one.
  const guess = lastFolder ?? (await cwdRequest);
  const judgeIn = (folder: string, folderWorld: World): Promise<Judgement> =>
    judgeCall(rules, parseToolCall(tool, input, folder), folderWorld);
  const guessed = judgeIn(
    guess,
    guardSideEffects(async () => (await cwdRequest) === guess, world),
  );
  const folder = await cwdRequest;
  lastFolder = folder;
  const { outcome, message } = await (folder === guess ? guessed : judgeIn(folder, world));
  return outcome === "allow" ? undefined : message;
}
