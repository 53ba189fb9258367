import { spawnSync } from "node:child_process";
import { realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { OLDEST_NODE } from "../../model/oldest-node.ts";

const SYSTEM_NODES = ["/usr/bin/node", "/usr/local/bin/node", "/opt/node/bin/node"];
const WRITABLE_BY_OTHERS = 0o022;

/** The Node that a managed launcher starts. */
export interface ManagedNode {
  path: string;
  /** The file or folder through which a user could replace it, if there is one. */
  replaceableAt?: string;
}

type StatPath = (path: string) => { uid: number; mode: number };

/** The file, or else its nearest parent folder, that an account other than root can change. */
export function findReplaceablePath(path: string, stat: StatPath = statSync): string | undefined {
  const { uid, mode } = stat(path);
  if (uid !== 0 || mode & WRITABLE_BY_OTHERS) return path;
  return dirname(path) === path ? undefined : findReplaceablePath(dirname(path), stat);
}

/** Whether every account can run the file. Other accounts cannot run a Node in root's home. */
function isExecutableByAll(path: string): boolean {
  const isOpen = (statSync(path).mode & 0o001) !== 0;
  return isOpen && (dirname(path) === path || isExecutableByAll(dirname(path)));
}

function isSupportedVersion(node: string): boolean {
  const { stdout } = spawnSync(node, ["--version"], { encoding: "utf8", env: {} });
  return Number(/^v(\d+)/.exec(stdout ?? "")?.[1]) >= OLDEST_NODE;
}

/** A Node that only root can replace, or else the one that is running. */
export function chooseManagedNode(candidates = [...SYSTEM_NODES, process.execPath]): ManagedNode {
  const safe = candidates
    .filter((path) => statSync(path, { throwIfNoEntry: false }))
    .map((path) => realpathSync(path))
    .find(
      (path) => !findReplaceablePath(path) && isExecutableByAll(path) && isSupportedVersion(path),
    );
  const path = safe ?? realpathSync(candidates.at(-1) ?? process.execPath);
  return { path, replaceableAt: findReplaceablePath(path) };
}
