import { afterEach, expect, test, vi } from "vitest";
import { containerPool } from "../../../src/lab/container/pool.ts";

afterEach(() => vi.useRealTimers());

test("half of the pool works at once, and the rest only while cores are idle", async () => {
  vi.useFakeTimers();
  const active = [];
  let isIdle = false;
  const container = () => ({
    play: (request) => new Promise((resolve) => active.push(() => resolve(request))),
    close: async () => {},
  });
  const pool = containerPool(4, container, () => isIdle);
  const requests = [1, 2, 3, 4, 5, 6, 7];
  const played = Promise.all(requests.map(pool.play));
  const activeAfter = async (finished) => {
    for (const finish of active.splice(0, finished)) finish();
    await vi.advanceTimersByTimeAsync(1000);
    return active.length;
  };

  expect(await activeAfter(0)).toBe(2);
  isIdle = true;
  expect(await activeAfter(0)).toBe(4);
  isIdle = false;
  expect(await activeAfter(1)).toBe(3);
  expect(await activeAfter(3)).toBe(2);
  expect(await activeAfter(2)).toBe(1);
  expect(await activeAfter(1)).toBe(0);
  expect(await played).toEqual(requests);
  await pool.close();
});

test("a container that cannot start fails its request, and does not block the next", async () => {
  const pool = containerPool(1, () => {
    throw new Error("No room.");
  });
  const results = await Promise.allSettled([1, 2].map(pool.play));
  expect(results.map(({ reason }) => reason.message)).toEqual(["No room.", "No room."]);
  await pool.close();
});
