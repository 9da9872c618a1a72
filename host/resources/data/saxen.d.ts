// The library has no types of its own. These are the parts that are used.
declare module "saxen" {
  type Decode = (text: string) => string;

  export class Parser {
    on(event: "openTag", take: (name: string, attributes: () => Record<string, string>, decode: Decode) => void): void;
    on(event: "closeTag", take: () => void): void;
    on(event: "text", take: (text: string, decode: Decode) => void): void;
    on(event: "cdata", take: (text: string) => void): void;
    on(event: "error" | "warn", take: (problem: Error, place: () => { line: number }) => void): void;
    parse(text: string): void;
  }
}
