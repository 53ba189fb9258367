/** Runs `work` once all earlier work under the same name has ended. */
export type Queues = <T>(name: string, work: () => Promise<T>) => Promise<T>;

export function createQueues(): Queues {
  const latest = new Map<string, Promise<unknown>>();
  return async (name, work) => {
    const queued = Promise.allSettled([latest.get(name)]).then(work);
    latest.set(name, queued);
    try {
      return await queued;
    } finally {
      if (latest.get(name) === queued) latest.delete(name);
    }
  };
}
