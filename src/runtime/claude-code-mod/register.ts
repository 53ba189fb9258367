import { findRefusal } from "./gate.ts";
import type { Engine, Host, ModSettings, ToolEvent } from "./host.ts";

type Next = ((event: ToolEvent) => Promise<unknown>) & { called?: boolean };
type Hook = ($: Engine, event: ToolEvent, next: Next) => unknown;
type On = (event: "tool.call", hook: Hook) => { catch(hook: Hook): void };

const BROKEN =
  'The ABP gate is broken. Run "abp-recipes install" again, or start the CLI with ABP_OFF=1.';

/**
 * Values that are fixed for a session. Each request to the CLI takes time, so they are fetched
 * once.
 */
interface Session {
  settings: ModSettings;
  watched: RegExp;
  launchFolder: string;
  home: string;
}

let isOff: boolean | undefined;
let session: Session | undefined;

async function loadSession($: Engine): Promise<Session> {
  const settings: ModSettings = JSON.parse(await $.fs.read(`${$.plugin.root}/abp.json`));
  if (settings.schema !== 1) throw new Error("abp.json is not in a format that this mod reads");
  return {
    settings,
    watched: new RegExp(`^(?:${settings.tools})$`),
    launchFolder: await $.session.root(),
    home: (await $.env.get("HOME")) ?? (await $.env.get("USERPROFILE")) ?? "/",
  };
}

function createHost($: Engine, { launchFolder, home }: Session): Host {
  return {
    pluginRoot: $.plugin.root,
    launchFolder,
    home,
    cwd: () => $.session.cwd(),
    read: (path) => $.fs.read(path),
    stat: (path, options) => $.fs.stat(path, options),
    list: (folder) => $.fs.list(folder),
    run: (argv, options) => $.process.run(argv, options),
    complete: async ({ system, prompt, model, seconds }) =>
      $.model.complete({
        model: model ?? (await $.session.model()),
        system,
        prompt,
        timeoutMs: seconds * 1000,
      }),
  };
}

async function judge($: Engine, event: ToolEvent): Promise<string | undefined> {
  isOff ??= (await $.env.get("ABP_OFF")) === "1";
  if (isOff) return undefined;
  session ??= await loadSession($);
  if (!session.watched.test(event.tool)) return undefined;

  const { scope, timeout } = session.settings;
  const judging = findRefusal(event, scope, createHost($, session));
  // The CLI's own time limit stops a busy loop, but does not count time that the mod spends waiting
  // on I/O.
  return new Promise((resolve, reject) => {
    const timer = $.clock.after(timeout * 1000, () => resolve(BROKEN));
    judging.then(resolve, reject).finally(() => timer.cancel());
  });
}

/** The mod's entry, which Claude Code calls when it loads the plugin. */
export function register(on: On): void {
  on("tool.call", async ($, event, next) => {
    const refusal = await judge($, event);
    return refusal ? { deny: refusal } : next(event);
  }).catch((_, event, next) => (next.called ? next(event) : { deny: BROKEN }));
}
