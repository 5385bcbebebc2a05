import type { Figure } from "../core/figure.ts";
import type { AmountFields } from "./figures.ts";

/**
 * One metric of many documents, as one flat list: each copy, followed by its `amounts`. Figures are made only when they
 * are asked for, since keeping thousands as objects would spend a third of a screen's time on collecting garbage.
 */
export class MarketAmounts {
  private readonly items: (number | AmountFields)[];
  /** Where each copy's amounts start. */
  private readonly starts = new Map<number, number>();
  /** A company's formulas ask for the same metric several times in a row. */
  private lastCopy = 0;
  private lastFigures: Figure[] | undefined;

  constructor(
    private readonly metric: string,
    joined: string[],
  ) {
    const items = JSON.parse(`[${joined.join()}]`);
    // A value follows its period, so a number that starts the list or follows another is a copy.
    let followsText = false;
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      if (typeof item === "number" && !followsText) this.starts.set(item, index + 1);
      followsText = typeof item === "string";
    }
    this.items = items;
  }

  has(copy: number): boolean {
    return this.starts.has(copy);
  }

  /** They have no place, and a standard line has no label. */
  figuresOf(copy: number): Figure[] | undefined {
    if (copy !== this.lastCopy) {
      this.lastCopy = copy;
      this.lastFigures = this.makeFigures(copy);
    }
    return this.lastFigures;
  }

  private makeFigures(copy: number): Figure[] | undefined {
    const { items, metric } = this;
    let index = this.starts.get(copy);
    if (index === undefined) return undefined;
    const figures: Figure[] = [];
    let fields: AmountFields = "";
    while (index < items.length && typeof items[index] !== "number") {
      if (typeof items[index + 1] !== "number") fields = items[index++] as AmountFields;
      const period = items[index++] as string;
      const value = items[index++] as number;
      figures.push(
        typeof fields === "string"
          ? { metric, period, value, currency: fields, label: "", page: 1 }
          : { metric, period, value, label: "", page: 1, ...fields },
      );
    }
    return figures;
  }
}
