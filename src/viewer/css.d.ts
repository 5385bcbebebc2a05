// scripts/build-viewer.mjs bundles style sheets as text.
declare module "*.css" {
  const text: string;
  export default text;
}
