import type { Variable } from "../doctor/variables.ts";
import type { ScratchRoots } from "../harness/local/play-locally.ts";

/** How this user's CLI is set up in this folder, beyond the files that `guardedPaths` names. */
export interface CliSetup {
  variables: Variable[];
  /** Variables that change what loads and start no program, so the scratch copy keeps them. */
  switchVariables: string[];
  /** Variables with which the CLI would start other code around a hook. */
  wrapperVariables: string[];
  /** Top-level settings that change what loads and start no program. */
  switchKeys: string[];
  /** Other things that could affect a hook, and that the scratch copy must leave out. */
  leftOut: string[];
  /** Files of the scratch project that come from another real file, or from none. */
  sources?: Record<string, string | undefined>;
  /** Adds what the CLI needs to a scratch copy. `withInstall` is false for the control. */
  prepare?(roots: ScratchRoots, withInstall: boolean): void;
}
