// One isolate serves many requests in its 128 MB, and a large call can hold 10 MB, so large calls take turns.
// A queue library would not do: the runtime ends a request that waits only on another request's promise, and a request
// whose client has gone never reaches its `finally`. So a waiting call polls, and its place expires.

export const LARGE_CALLS_AT_ONCE = 3;
export const PLACE_LASTS_MS = 20_000;
const POLL_MS = 10;

interface Place {
  expiresAt: number;
}

/** The calls that are running, and then those that wait, in the order in which they came. */
let line: Place[] = [];

function isAtFront(place: Place): boolean {
  const now = Date.now();
  place.expiresAt = now + PLACE_LASTS_MS;
  line = line.filter(({ expiresAt }) => expiresAt > now);
  if (!line.includes(place)) line.push(place);
  return line.indexOf(place) < LARGE_CALLS_AT_ONCE;
}

/** Runs a large call when its turn comes. */
export async function inTurn<Result>(call: () => Promise<Result>): Promise<Result> {
  const place: Place = { expiresAt: 0 };
  while (!isAtFront(place)) await new Promise((wake) => setTimeout(wake, POLL_MS));
  try {
    return await call();
  } finally {
    place.expiresAt = 0;
  }
}
