import { ADAPTERS } from "../../platforms/adapters.ts";
import { type Fold, foldTranscript } from "../../transcript/cached-fold.ts";
import type { HookContext } from "../hook-context.ts";

/** Folds this session's transcript. One that cannot be read counts as empty. */
export function foldSession<Total>({ input, platform }: HookContext, fold: Fold<Total>): Total {
  if (!input.transcript) return fold.start();
  try {
    return foldTranscript({ file: input.transcript, format: ADAPTERS[platform].transcript }, fold);
  } catch {
    return fold.start();
  }
}
