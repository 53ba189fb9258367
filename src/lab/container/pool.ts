import { availableParallelism, cpus } from "node:os";
import type { Container } from "./container.ts";

/** More than one container a core, since some trials spend most of their time waiting on timers. */
export const DEFAULT_POOL_SIZE = availableParallelism() * 2;

const POLL_MS = 25;
/**
 * The kernel counts idle time in ticks of 10 ms. This needs two ticks between polls, since one can
 * be chance.
 */
const MIN_IDLE_CORES = 0.6;

/** Returns a function that tells whether part of a core has been idle since its last call. */
function createIdleDetector(): () => boolean {
  const idleMs = (): number => cpus().reduce((sum, { times }) => sum + times.idle, 0);
  let last = { idle: idleMs(), at: Date.now() };
  return () => {
    const before = last;
    last = { idle: idleMs(), at: Date.now() };
    return last.idle - before.idle >= MIN_IDLE_CORES * (last.at - before.at);
  };
}

/**
 * A pool of containers, started on demand, with the interface of one. Trials that share a core lose
 * more time than sharing explains, so the second half of the pool is used only while a core is
 * idle.
 */
export function containerPool(
  size: number,
  start: () => Container,
  hasIdleCpu: () => boolean = createIdleDetector(),
): Container {
  const all: Container[] = [];
  const idle: Container[] = [];
  const waiting: (() => void)[] = [];
  let active = 0;

  function admitOne(maxActive: number): void {
    if (waiting.length === 0 || active >= maxActive) return;
    active += 1;
    waiting.shift()?.();
  }

  function startAnother(): Container {
    const container = start();
    all.push(container);
    return container;
  }

  const pollTimer = setInterval(() => hasIdleCpu() && admitOne(size), POLL_MS).unref();

  return {
    async play(request) {
      await new Promise<void>((resolve) => {
        waiting.push(resolve);
        admitOne(size / 2);
      });
      let container: Container | undefined;
      try {
        container = idle.pop() ?? startAnother();
        return await container.play(request);
      } finally {
        if (container) idle.push(container);
        active -= 1;
        admitOne(size / 2);
      }
    },
    async close() {
      clearInterval(pollTimer);
      await Promise.all(all.map((container) => container.close()));
    },
  };
}
