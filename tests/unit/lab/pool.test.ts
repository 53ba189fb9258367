import { afterEach, expect, test, vi } from "vitest";
import { containerPool } from "../../../src/lab/container/pool.ts";

afterEach(() => vi.useRealTimers());

test("half of the pool works at once, and the rest only while cores are idle", async () => {
  vi.useFakeTimers();
  const atWork = [];
  let isIdle = false;
  const container = () => ({
    play: (order) => new Promise((resolve) => atWork.push(() => resolve(order))),
    close: async () => {},
  });
  const pool = containerPool(4, container, () => isIdle);
  const orders = [1, 2, 3, 4, 5, 6, 7];
  const played = Promise.all(orders.map(pool.play));
  const atWorkAfter = async (finished) => {
    for (const finish of atWork.splice(0, finished)) finish();
    await vi.advanceTimersByTimeAsync(1000);
    return atWork.length;
  };

  expect(await atWorkAfter(0)).toBe(2);
  isIdle = true;
  expect(await atWorkAfter(0)).toBe(4);
  isIdle = false;
  expect(await atWorkAfter(1)).toBe(3);
  expect(await atWorkAfter(3)).toBe(2);
  expect(await atWorkAfter(2)).toBe(1);
  expect(await atWorkAfter(1)).toBe(0);
  expect(await played).toEqual(orders);
  await pool.close();
});

test("a container that cannot start fails its order, and the next order still has its turn", async () => {
  const pool = containerPool(1, () => {
    throw new Error("No room.");
  });
  const results = await Promise.allSettled([1, 2].map(pool.play));
  expect(results.map(({ reason }) => reason.message)).toEqual(["No room.", "No room."]);
  await pool.close();
});
