// Wrangler bundles these file types as text.
declare module "*.sql" {
  const text: string;
  export default text;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

// Wrangler compiles this one.
declare module "*.wasm" {
  const module: WebAssembly.Module;
  export default module;
}
