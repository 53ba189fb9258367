import type { PlatformId } from "../model/ids.ts";
import type { ConfigAdapter } from "./config-adapter.ts";

/** A supported CLI. Its adapters that do I/O are listed separately, in `adapters.ts`. */
export interface Platform {
  id: PlatformId;
  name: string;
  /** The flag that names its version, without dashes. */
  flag: string;
  /** The program on PATH. */
  program: string;
  /** Matches what the CLI prints for `--version`, where other programs go by the same name. */
  versionBanner?: RegExp;
  /** The oldest release that teammates are likely to run, from which a project install serves by default. */
  teamsFrom: string;
  /** Variables that it sets in its agent's shell. */
  shellVariables: string[];
  config: ConfigAdapter;
}
