import { pluralize } from "../../system/pluralize.ts";

const STEP_MS = 15_000;

/** Waits in steps, and says before each one how much time is left. */
export async function countDown(
  milliseconds: number,
  say: (line: string) => void,
  sleep: (milliseconds: number) => Promise<void>,
): Promise<void> {
  for (let left = milliseconds; left > 0; left -= STEP_MS) {
    say(`Trying again in ${pluralize(Math.ceil(left / 1000), "second")}.`);
    await sleep(Math.min(left, STEP_MS));
  }
}
