// Bundles the browser code into dist/, from where the Worker imports it as text.
