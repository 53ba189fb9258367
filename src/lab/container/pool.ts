import { availableParallelism, cpus } from "node:os";
import type { Container } from "./container.ts";

/** More than one container a core, since some trials spend most of their time waiting on timers. */
export const USUAL_POOL_SIZE = availableParallelism() * 2;

const LOOK_EVERY_MS = 25;
/** The kernel counts idle time in ticks of 10 ms. One tick between two looks is chance; two are not. */
const SPARE_CORES = 0.6;

/** Says whether part of a core has lain idle since it was last asked. */
function idleWatch(): () => boolean {
  const idleMs = (): number => cpus().reduce((sum, { times }) => sum + times.idle, 0);
  let last = { idle: idleMs(), at: Date.now() };
  return () => {
    const before = last;
    last = { idle: idleMs(), at: Date.now() };
    return last.idle - before.idle >= SPARE_CORES * (last.at - before.at);
  };
}

/**
 * Several containers as one, which start on demand. Trials that share a core slow each other by more
 * than their share, so the second half of the pool works only while the machine has time to spare.
 */
export function containerPool(
  size: number,
  start: () => Container,
  hasTimeToSpare: () => boolean = idleWatch(),
): Container {
  const all: Container[] = [];
  const idle: Container[] = [];
  const waiting: (() => void)[] = [];
  let atWork = 0;

  function admitOne(mostAtWork: number): void {
    if (waiting.length === 0 || atWork >= mostAtWork) return;
    atWork += 1;
    waiting.shift()?.();
  }

  function startAnother(): Container {
    const container = start();
    all.push(container);
    return container;
  }

  const watching = setInterval(() => hasTimeToSpare() && admitOne(size), LOOK_EVERY_MS).unref();

  return {
    async play(order) {
      await new Promise<void>((resolve) => {
        waiting.push(resolve);
        admitOne(size / 2);
      });
      let container: Container | undefined;
      try {
        container = idle.pop() ?? startAnother();
        return await container.play(order);
      } finally {
        if (container) idle.push(container);
        atWork -= 1;
        admitOne(size / 2);
      }
    },
    async close() {
      clearInterval(watching);
      await Promise.all(all.map((container) => container.close()));
    },
  };
}
