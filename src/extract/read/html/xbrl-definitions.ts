import type { Fact } from "../../../core/page.ts";

type Context = Pick<Fact, "start" | "end" | "dimensions">;

/** The contexts and units that facts refer to by id. A filing in several files defines them in only one. */
export interface Definitions {
  contexts: Map<string, Context>;
  units: Map<string, string>;
}

export const localName = (name: string): string => name.slice(name.indexOf(":") + 1);

/** Collects the definitions from the elements inside `ix:resources`. */
export class DefinitionReader {
  private context: Context = {};
  private measures: string[] = [];
  private text = "";

  constructor(private readonly definitions: Definitions) {}

  addText(text: string): void {
    this.text += text;
  }

  close(tag: string, attributes: Record<string, string>): void {
    const text = this.text.trim();
    switch (localName(tag)) {
      case "startdate":
        this.context.start = text.slice(0, 10);
        break;
      case "enddate":
      case "instant":
        this.context.end = text.slice(0, 10);
        break;
      case "explicitmember":
      case "typedmember":
        this.context.dimensions = [...(this.context.dimensions ?? []), `${attributes.dimension}=${text}`];
        break;
      case "context":
        this.definitions.contexts.set(attributes.id ?? "", this.context);
        this.context = {};
        break;
      case "measure":
        this.measures.push(localName(text));
        break;
      case "unit":
        this.definitions.units.set(attributes.id ?? "", this.measures.join("/"));
        this.measures = [];
        break;
      case "identifier":
      case "schemaref":
        break;
      default:
        // The element inside a typed member: its text is the member's value.
        return;
    }
    this.text = "";
  }
}
