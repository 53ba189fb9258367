import type { SharedFlags } from "../flags.ts";

export interface InitFlags extends SharedFlags {
  from?: string;
  assist?: true;
  printPrompt?: true;
  answer?: string;
  observe?: true;
  yes?: true;
}
