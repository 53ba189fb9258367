import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { HookReply } from "../../model/hook-exchange.ts";
import { ADAPTERS } from "../../platforms/adapters.ts";
import { readRegularFile, writeRegularFile } from "../../system/regular-files.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { RETENTION_MILLISECONDS } from "../gates/gate-files.ts";
import type { Handler, HookContext } from "../hook-context.ts";
import { takeNotes } from "./notes.ts";
import { endAllPasses, endPasses } from "./passes.ts";
import { allShimsFolder, shimsFolder } from "./session.ts";
import { activationLine, writeShims } from "./write-shims.ts";

function removeExpiredShims(): void {
  for (const name of readdirSync(allShimsFolder())) {
    const folder = join(allShimsFolder(), name);
    tryOrUndefined(() => {
      if (statSync(folder).mtimeMs < Date.now() - RETENTION_MILLISECONDS)
        rmSync(folder, { recursive: true });
    });
  }
}

function activate(context: HookContext): HookReply {
  const startFile = ADAPTERS[context.platform].wire.shellStartFile?.(process.env);
  if (!startFile) {
    const notice =
      "abp-recipes has no shims in this session, so rules do not apply inside scripts.";
    return context.input.source === "compact" ? {} : { notice };
  }
  const folder = shimsFolder(context);
  writeShims(context, startFile);
  if (context.input.source === "resume") endAllPasses(folder);
  const line = activationLine(folder);
  if (!tryOrUndefined(() => readRegularFile(startFile).includes(line)))
    writeRegularFile(startFile, `\n${line}\n`, "append");
  removeExpiredShims();
  return {};
}

/** Gives a session its shims, and after a call tells the agent what they stopped. */
export const onShimsEvent: Handler = (context) => {
  const { input, platform } = context;
  if (input.moment === "start") return activate(context);
  const folder = shimsFolder(context);
  endPasses(folder, input.agent, ADAPTERS[platform].wire.continuesInBackground?.(input));
  return input.moment === "after-call"
    ? { context: takeNotes(folder, context.caller).join("\n\n") }
    : {};
};
