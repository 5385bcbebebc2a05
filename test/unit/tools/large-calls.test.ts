import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { inTurn, LARGE_CALLS_AT_ONCE, PLACE_LASTS_MS } from "../../../src/tools/define/large-calls.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it("runs a few calls at once and the others in their order, whether a call succeeds or fails", async () => {
  const started = [];
  let [running, most] = [0, 0];
  const numbers = Array.from({ length: 12 }, (_, number) => number);
  const calls = numbers.map((number) =>
    inTurn(async () => {
      started.push(number);
      most = Math.max(most, ++running);
      await new Promise((wake) => setTimeout(wake, 105));
      running--;
      if (number % 2) throw new Error("odd");
      return number;
    }).catch(({ message }) => message),
  );
  await vi.advanceTimersByTimeAsync(1000);
  expect([most, started]).toEqual([LARGE_CALLS_AT_ONCE, numbers]);
  expect(await Promise.all(calls)).toEqual(numbers.map((number) => (number % 2 ? "odd" : number)));
});

it("gives away the places of calls that never end", async () => {
  for (let count = 0; count < LARGE_CALLS_AT_ONCE; count++) void inTurn(() => new Promise(() => {}));
  const call = vi.fn(async () => {});
  void inTurn(call);
  await vi.advanceTimersByTimeAsync(PLACE_LASTS_MS - 100);
  expect(call).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(200);
  expect(call).toHaveBeenCalledOnce();
});
