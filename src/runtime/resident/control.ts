import { rmSync } from "node:fs";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import {
  isResidentRunning,
  readResidentPid,
  residentFolder,
  STOP,
  tellResident,
} from "./folder.ts";

/** The process id of an install's resident judge, if one is running. */
export function findResident(installFolder: string): number | undefined {
  const folder = residentFolder(installFolder);
  return isResidentRunning(folder) ? readResidentPid(folder) : undefined;
}

/** No signal is sent, because a stored process id may be another program's by now. */
export function stopResident(installFolder: string): void {
  const folder = residentFolder(installFolder);
  tellResident(folder, `${STOP}\n`);
  tryOrUndefined(() => rmSync(folder, { recursive: true }));
}
