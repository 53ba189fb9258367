import { refusalOf } from "./gate.ts";
import type { Engine, Host, ModSettings, ToolEvent } from "./host.ts";

type Next = ((event: ToolEvent) => Promise<unknown>) & { called?: boolean };
type Hook = ($: Engine, event: ToolEvent, next: Next) => unknown;
type On = (event: "tool.call", hook: Hook) => { catch(hook: Hook): void };

const BROKEN =
  'The ABP gate is broken. Run "abp-recipes install" again, or start the CLI with ABP_OFF=1.';

async function hostOf($: Engine): Promise<Host> {
  const [launchFolder, cwd, home] = await Promise.all([
    $.session.root(),
    $.session.cwd(),
    $.env.get("HOME").then((home) => home ?? $.env.get("USERPROFILE")),
  ]);
  return {
    pluginRoot: $.plugin.root,
    launchFolder,
    cwd,
    home: home ?? "/",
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

/** Read once: like the hooks in a settings file, they hold for the session. */
let settings: ModSettings | undefined;

async function judge($: Engine, event: ToolEvent): Promise<string | undefined> {
  if ((await $.env.get("ABP_OFF")) === "1") return undefined;
  settings ??= JSON.parse(await $.fs.read(`${$.plugin.root}/abp.json`));
  if (settings?.schema !== 1) return BROKEN;
  const { scope, tools, timeout } = settings;
  if (!new RegExp(`^(?:${tools})$`).test(event.tool)) return undefined;

  const host = await hostOf($);
  // The CLI's own budget stops a busy loop, but its clock stands still while the mod waits on I/O.
  return new Promise((resolve, reject) => {
    const timer = $.clock.after(timeout * 1000, () => resolve(BROKEN));
    refusalOf(event, scope, host)
      .then(resolve, reject)
      .finally(() => timer.cancel());
  });
}

/** The mod's entry, which Claude Code calls when it loads the plugin. */
export function register(on: On): void {
  on("tool.call", async ($, event, next) => {
    const refusal = await judge($, event);
    return refusal ? { deny: refusal } : next(event);
  }).catch((_, event, next) => (next.called ? next(event) : { deny: BROKEN }));
}
