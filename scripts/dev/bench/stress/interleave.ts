/** Waits until the schedule picks this writer, and lets nobody else move until `step` has ended. */
export type InTurn = <Result>(step: () => Promise<Result>) => Promise<Result>;

/** The numbers of a writer's first and last step. */
export interface Span {
  first: number;
  last: number;
}

/** A writer often keeps the turn, so that one can pass another that has stopped halfway. */
const CHANCE_TO_KEEP_TURN = 0.7;

/** Runs the writers one step at a time, in the order that `random` gives. */
export async function interleave(
  writers: ((inTurn: InTurn) => Promise<void>)[],
  random: () => number,
): Promise<Span[]> {
  let onChange = (): void => {};
  const runners = writers.map(() => ({ steps: [] as (() => Promise<void>)[], isDone: false, first: -1, last: -1 }));
  const ends = Promise.allSettled(
    runners.map(async (runner, at) => {
      const inTurn: InTurn = (step) =>
        new Promise((resolve, reject) => {
          runner.steps.push(() => step().then(resolve, reject));
          onChange();
        });
      await writers[at]?.(inTurn).finally(() => {
        runner.isDone = true;
        onChange();
      });
    }),
  );
  let current: (typeof runners)[number] | undefined;
  for (let step = 0; ; step++) {
    while (runners.some(({ steps, isDone }) => !isDone && steps.length === 0)) {
      await new Promise<void>((resolve) => {
        onChange = resolve;
      });
    }
    const ready = runners.filter(({ isDone }) => !isDone);
    const keepsTurn = current && !current.isDone && random() < CHANCE_TO_KEEP_TURN;
    if (!keepsTurn) current = ready[Math.floor(random() * ready.length)];
    if (!current) break;
    if (current.first < 0) current.first = step;
    current.last = step;
    await current.steps.shift()?.();
  }
  for (const end of await ends) if (end.status === "rejected") throw end.reason;
  return runners;
}

/** Every order of the writers in which none comes before one that had ended when it began. */
export function possibleOrders<Writer extends Span>(writers: Writer[]): Writer[][] {
  if (writers.length === 0) return [[]];
  return writers
    .filter((next) => writers.every((other) => other.last >= next.first))
    .flatMap((next) => possibleOrders(writers.filter((other) => other !== next)).map((rest) => [next, ...rest]));
}
