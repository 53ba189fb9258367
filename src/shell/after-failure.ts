import { countWork, type WalkState } from "./bash/scope.ts";

/** Follows what stands after `||`, and notes that it runs only if a command from `start` on has failed. */
export function afterFailure<T>(start: number, state: WalkState, follow: () => T): T {
  const { commands } = state.line;
  const failed = commands.slice(start);
  countWork(state, failed.length);
  const result = follow();
  for (const each of commands.slice(start + failed.length)) each.afterFailureOf ??= failed;
  return result;
}
