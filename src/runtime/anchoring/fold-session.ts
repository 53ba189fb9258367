import { TRANSCRIPT_FORMATS } from "../../platforms/transcripts.ts";
import { type Fold, foldTranscript } from "../../transcript/kept-fold.ts";
import type { HookContext } from "../hook-context.ts";

/** Folds this session's transcript. One that cannot be read counts as empty. */
export function foldSession<Total>({ input, platform }: HookContext, fold: Fold<Total>): Total {
  if (!input.transcript) return fold.start();
  try {
    return foldTranscript({ file: input.transcript, format: TRANSCRIPT_FORMATS[platform] }, fold);
  } catch {
    return fold.start();
  }
}
