import type { HookInput } from "../../model/hook-exchange.ts";
import { readRegularFile } from "../../system/regular-files.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { writeGateFile } from "../gates/gate-files.ts";
import { sessionFile } from "../gates/state-paths.ts";
import { versionOnDisk } from "./file-version.ts";

interface Offer {
  schema: 1;
  command: string;
  /** Each file that it changes, with its stamp when the command was offered. */
  stamps: [string, string][];
}

/** A user install and a project install share the file, since both gates must let the command run. */
const offersFile = (session: string): string => sessionFile(session, "undo.jsonl");

const readStamp = (path: string): string => versionOnDisk(path)?.stamp ?? "";

export function offerUndo(session: string, command: string, paths: string[]): void {
  const offer: Offer = { schema: 1, command, stamps: paths.map((path) => [path, readStamp(path)]) };
  writeGateFile(offersFile(session), `${JSON.stringify(offer)}\n`, "append");
}

/** Whether a call is exactly an offered command, and nobody has written its files since the offer. */
export function isOfferedUndo({ session, call }: HookInput): boolean {
  const [action, other] = call?.actions ?? [];
  if (action?.type !== "shell" || other || !/^(git|rm) /.test(action.command.trim())) return false;
  const text = tryOrUndefined(() => readRegularFile(offersFile(session)).toString()) ?? "";
  return text.split("\n").some((line) =>
    tryOrUndefined(() => {
      const { schema, command, stamps }: Offer = JSON.parse(line);
      return (
        schema === 1 &&
        command === action.command.trim() &&
        stamps.every(([path, stamp]) => readStamp(path) === stamp)
      );
    }),
  );
}
