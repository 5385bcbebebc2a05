/** Writes one structured line. Callers pass names, counts and ids only: never a token or a user's data. */
export function log(event: string, fields: Record<string, string | number | boolean | undefined>): void {
  console.log(JSON.stringify({ event, ...fields }));
}
