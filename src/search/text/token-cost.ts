/** Tokens a character, by its UTF-16 code. Chinese characters and punctuation cost about one each. */
function characterCost(code: number): number {
  const isLowerCase = code >= 97 && code <= 122;
  if (isLowerCase) return 0.21;
  const isUpperCase = code >= 65 && code <= 90;
  if (isUpperCase) return 0.4;
  const isDigit = code >= 48 && code <= 57;
  if (isDigit) return 0.45;
  const isSpace = code === 32;
  return isSpace ? 0.15 : 1;
}

/** A slightly high estimate of a text's length in a model's tokens. */
export function tokenCost(text: string): number {
  let cost = 0;
  for (let at = 0; at < text.length; at++) cost += characterCost(text.charCodeAt(at));
  return cost;
}

/** How far one gets from `start`, forwards or backwards, for a number of tokens. */
export function reachFrom(text: string, start: number, step: 1 | -1, budget: number): number {
  let at = start;
  for (let left = budget; step > 0 ? at < text.length : at > 0; at += step) {
    left -= characterCost(text.charCodeAt(step > 0 ? at : at - 1));
    if (left < 0) break;
  }
  return at;
}
