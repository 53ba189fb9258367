import { availableParallelism } from "node:os";
import type { Container } from "./container.ts";

/** More than one container a core, since a trial spends part of its time waiting on timers. */
export const USUAL_POOL_SIZE = availableParallelism() * 2;

/** Several containers as one: an order goes to the first that is free, and they start on demand. */
export function containerPool(size: number, start: () => Container): Container {
  const all: Container[] = [];
  const idle: Container[] = [];
  const waiting: ((container: Container) => void)[] = [];

  function take(): Container | Promise<Container> {
    if (idle.length === 0 && all.length < size) {
      const container = start();
      all.push(container);
      return container;
    }
    return idle.pop() ?? new Promise((resolve) => waiting.push(resolve));
  }

  return {
    async play(order) {
      const container = await take();
      try {
        return await container.play(order);
      } finally {
        const next = waiting.shift();
        if (next) next(container);
        else idle.push(container);
      }
    },
    async close() {
      await Promise.all(all.map((container) => container.close()));
    },
  };
}
